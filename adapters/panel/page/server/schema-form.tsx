// By file, since the library's index also imports a validator that compiles schemas with eval.
import Form from '@rjsf/core/lib/components/Form.js';
import SelectWidget from '@rjsf/core/lib/components/widgets/SelectWidget.js';
import type {
  ArrayFieldItemTemplateProps,
  ArrayFieldTemplateProps,
  BaseInputTemplateProps,
  FieldProps,
  FieldTemplateProps,
  ObjectFieldTemplateProps,
  RJSFSchema,
  ValidatorType,
} from '@rjsf/utils';
import { TranslatableString } from '@rjsf/utils';
import { useCallback, useId, useState } from 'react';
import { jsonOrText } from '../data/json.ts';
import { Button, IconButton } from '../parts/button.tsx';
import { sendOnEnter } from '../parts/field.tsx';
import { useWording } from '../wording/wording.ts';
import { anyValue } from './form-schema.ts';

/** The server judges its arguments, and a trial may well mean to send wrong ones. */
const validator: ValidatorType = {
  isValid: () => true,
  rawValidation: () => ({}),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};

function TextInput({ id, schema, value, required, onChange }: BaseInputTemplateProps) {
  return (
    <textarea
      id={id}
      rows={1}
      inputMode={schema.type === 'string' ? 'text' : 'decimal'}
      aria-required={required}
      aria-describedby={`${id}__description`}
      placeholder={schema.$comment}
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value || undefined)}
      onKeyDown={sendOnEnter}
    />
  );
}

function AnyValue({ fieldPathId, schema, formData, onChange }: FieldProps) {
  const { t } = useWording();
  const [text, setText] = useState(JSON.stringify(formData) ?? '');
  return (
    <textarea
      id={fieldPathId.$id}
      className="mono"
      rows={1}
      spellCheck={false}
      placeholder={schema.$comment ?? t('jsonOrText')}
      value={text}
      onChange={({ target: { value } }) => {
        setText(value);
        onChange(value ? jsonOrText(value) : undefined, fieldPathId.path);
      }}
      onKeyDown={sendOnEnter}
    />
  );
}

function FieldTemplate(props: FieldTemplateProps) {
  const { t } = useWording();
  const { id, schema, fieldPathId, required, children } = props;
  const { path } = fieldPathId;
  if (path.length === 0) return children;
  const name = path.at(-1);
  const isItem = typeof name === 'number';
  const label = (
    <>
      {isItem ? `${path.findLast((step) => typeof step === 'string')} ${name + 1}` : name}
      {required && !isItem && <span className="tag">{t('required')}</span>}
    </>
  );
  const hint = (
    <p id={`${id}__description`} className="hint prose">
      {schema.description}
    </p>
  );
  return schema.type === 'object' || schema.type === 'array' ? (
    <fieldset className="field">
      <legend>{label}</legend>
      {hint}
      <div className="stack nested">{children}</div>
    </fieldset>
  ) : (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children}
      {hint}
    </div>
  );
}

function ObjectFieldTemplate({ properties }: ObjectFieldTemplateProps) {
  const { t } = useWording();
  if (properties.length === 0) return <p className="muted">{t('noArguments')}</p>;
  return <>{properties.map(({ content }) => content)}</>;
}

function ArrayFieldTemplate({ items, onAddClick }: ArrayFieldTemplateProps) {
  const { t } = useWording();
  return (
    <>
      {items}
      <Button icon="add" onClick={onAddClick}>
        {t('addItem')}
      </Button>
    </>
  );
}

function ArrayFieldItemTemplate({ children, buttonsProps }: ArrayFieldItemTemplateProps) {
  const { t } = useWording();
  return (
    <div className="item">
      {children}
      <IconButton icon="close" label={t('remove')} onClick={buttonsProps.onRemoveItem} />
    </div>
  );
}

const templates = {
  ArrayFieldItemTemplate,
  ArrayFieldTemplate,
  BaseInputTemplate: TextInput,
  FieldTemplate,
  ObjectFieldTemplate,
};
const fields = { [anyValue]: AnyValue };
// A checkbox cannot tell false from left out.
const widgets = { CheckboxWidget: SelectWidget };

interface Props {
  schema: RJSFSchema;
  values: unknown;
  onChange: (values: unknown) => void;
}

export default function SchemaForm({ schema, values, onChange }: Props) {
  const { t } = useWording();
  // The library reads some of its own texts as Markdown, so none may quote the schema.
  const translate = useCallback(
    (text: TranslatableString) =>
      text === TranslatableString.YesLabel
        ? t('yes')
        : text === TranslatableString.NoLabel
          ? t('no')
          : '',
    [t],
  );
  return (
    <Form
      tagName="div"
      className="stack"
      idPrefix={useId()}
      schema={schema}
      formData={values}
      validator={validator}
      templates={templates}
      fields={fields}
      widgets={widgets}
      translateString={translate}
      onChange={({ formData }) => onChange(formData)}
    >
      <></>
    </Form>
  );
}
