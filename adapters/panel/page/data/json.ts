/** A number where that is exact, and a bigint past 2^53. */
export const integerOf = (digits: string) =>
  Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);

/** `JSON.parse` that rounds no integer. A reviver is slow, so it is used only where it may be needed. */
export function fromJson(text: string) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, { source = '' } = {}) =>
    /^-?\d+$/.test(source) ? integerOf(source) : value,
  );
}

function spelled(_key: string, value: unknown) {
  if (typeof value === 'bigint') return JSON.rawJSON(String(value));
  // JavaScript writes the float 1e20 in full, where it would pass for an exact integer.
  const isLargeFloat = Number.isInteger(value) && !Number.isSafeInteger(value);
  return isLargeFloat ? JSON.rawJSON((value as number).toExponential()) : value;
}

/** `JSON.stringify` for what `fromJson` gives. */
export const toJson = (value: unknown, indent?: number) => JSON.stringify(value, spelled, indent);

/** The value that `text` spells in JSON, or else the text itself. */
export function jsonOrText(text: string): unknown {
  try {
    return fromJson(text);
  } catch {
    return text;
  }
}

/** A member of something that a server sent, if it is text. */
export function textAt(item: unknown, key: string) {
  const value = (item as Record<string, unknown> | null)?.[key];
  return typeof value === 'string' ? value : '';
}

/** A member of something that a server sent, if it is a list. */
export function listAt(item: unknown, key: string): unknown[] {
  const value = (item as Record<string, unknown> | null)?.[key];
  return Array.isArray(value) ? value : [];
}
