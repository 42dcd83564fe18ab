// A server's input schema, cut down to what a form can draw. Only the keywords that are copied here
// reach the form library, so no format, pattern or outside reference can make it load or run anything.
import findSchemaDefinition from '@rjsf/utils/lib/findSchemaDefinition.js';
import type { RJSFSchema } from '@rjsf/utils';
import { toJson } from '../data/json.ts';

/** The `$id` of a value that has no field of its own, and is typed as JSON. */
export const anyValue = 'AnyValue';
/** The `$id` of a number. The library's own field rounds long integers. */
export const numberValue = 'NumberValue';

const maxDepth = 5;
const maxFields = 500;

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const isScalar = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

/** Follows a local reference, and sees through a wrapper or a choice between one thing and null. */
function unwrap(schema: RJSFSchema, root: RJSFSchema, hops = 0): RJSFSchema {
  const { $ref, allOf, anyOf, oneOf, ...own } = schema ?? {};
  const options = ((allOf ?? anyOf ?? oneOf ?? []) as RJSFSchema[]).filter(
    (option) => option.type !== 'null',
  );
  if (options.length > 1 && options.every((option) => isScalar(option.const)))
    return { ...own, enum: options.map((option) => option.const!) };
  const inner = $ref?.startsWith('#')
    ? findSchemaDefinition($ref, root)
    : options.length === 1 && options[0];
  return inner && hops < maxDepth ? { ...unwrap(inner, root, hops + 1), ...own } : own;
}

/** Null when there can be no form: the user types JSON then. */
export function formSchema(root: RJSFSchema | null): RJSFSchema | null {
  let fields = 0;

  function shape(schema: RJSFSchema, depth: number): RJSFSchema {
    const types = [schema.type ?? (schema.properties && 'object')].flat();
    const [type, ...others] = types.filter((each) => each !== 'null');
    const choices = (schema.enum ?? [schema.const]).filter((choice) => choice !== null);
    if (choices.length > 0 && choices.every(isScalar))
      return {
        type: typeof choices[0] === 'number' ? 'number' : 'string',
        enum: choices as RJSFSchema['enum'],
      };
    if (others.length > 0 || depth > maxDepth) return { $id: anyValue };
    if (type === 'string' || type === 'boolean') return { type };
    if (type === 'number' || type === 'integer') return { type, $id: numberValue };
    if (type === 'array' && !schema.prefixItems && !Array.isArray(schema.items))
      return { type, items: field(schema.items as RJSFSchema, depth + 1, false) };
    const properties = Object.entries(schema.properties ?? {});
    if (type !== 'object' || (properties.length === 0 && depth > 0)) return { $id: anyValue };
    const required = new Set(schema.required);
    const drawn = properties
      .toSorted(([one], [other]) => Number(required.has(other)) - Number(required.has(one)))
      .map(([name, each]) => [name, field(each as RJSFSchema, depth + 1, required.has(name))]);
    return { type, properties: Object.fromEntries(drawn), required: [...required] };
  }

  /** The default of an optional value is only shown, so that a call holds what the user chose. */
  function field(given: RJSFSchema, depth: number, isRequired: boolean): RJSFSchema {
    if (++fields > maxFields) throw new RangeError('too many fields');
    const schema = unwrap(given, root!);
    const usual = schema.default ?? undefined;
    return {
      ...shape(schema, depth),
      ...(isRequired && isScalar(usual) && { default: usual }),
      description: depth > 0 ? textOf(schema.description) : undefined,
      $comment: textOf(usual) ?? toJson(usual) ?? textOf(schema.format),
    };
  }

  try {
    const schema = root && field(root, 0, true);
    const isUnion = !root?.properties && (root?.anyOf ?? root?.oneOf ?? root?.allOf);
    return schema?.type === 'object' && !isUnion ? schema : null;
  } catch {
    return null;
  }
}
