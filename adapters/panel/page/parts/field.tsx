import {
  type InputHTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
  type TextareaHTMLAttributes,
  useId,
} from 'react';

/** What the runtime has to say about a field. */
export interface Remark {
  tone: 'critical' | 'warning';
  message: string;
}

export function Remarks({ id, remarks = [] }: { id: string; remarks?: Remark[] }) {
  return (
    <div id={id} className="remarks" aria-live="polite">
      {remarks.map(({ tone, message }, index) => (
        <p key={index} className={`toned ${tone}`}>
          {message}
        </p>
      ))}
    </div>
  );
}

export const isInvalid = (remarks?: Remark[]) => remarks?.some(({ tone }) => tone === 'critical');

type InputProps = InputHTMLAttributes<HTMLInputElement> & { onText: (text: string) => void };

export function Input({ onText, ...rest }: InputProps) {
  return (
    <input
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      onChange={(event) => onText(event.target.value)}
      {...rest}
    />
  );
}

/** As in the host's composer: Enter sends, and Shift+Enter breaks the line. */
function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

type LinesProps = TextareaHTMLAttributes<HTMLTextAreaElement> & { onText: (text: string) => void };

/** Looks like an `Input`, which would drop the line breaks of a key or a script. */
export function Lines({ onText, ...rest }: LinesProps) {
  return (
    <textarea
      rows={1}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      onChange={(event) => onText(event.target.value)}
      onKeyDown={sendOnEnter}
      {...rest}
    />
  );
}

interface Props {
  label: string;
  hint?: string;
  remarks?: Remark[];
  /** Draws the control, with the attributes that tie it to the rest. */
  children: (ties: {
    id: string;
    'aria-describedby': string;
    'aria-invalid'?: boolean;
  }) => ReactNode;
}

export function Field({ label, hint, remarks, children }: Props) {
  const id = useId();
  const describedBy = `${id}hint ${id}remarks`;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': describedBy, 'aria-invalid': isInvalid(remarks) })}
      <p id={`${id}hint`} className="hint">
        {hint}
      </p>
      <Remarks id={`${id}remarks`} remarks={remarks} />
    </div>
  );
}

export function TextField({
  label,
  hint,
  remarks,
  ...input
}: Omit<Props, 'children'> & InputProps) {
  return (
    <Field label={label} hint={hint} remarks={remarks}>
      {(ties) => <Input {...ties} {...input} />}
    </Field>
  );
}
