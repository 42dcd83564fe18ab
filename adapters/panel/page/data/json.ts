/** The value that `text` spells in JSON, or else the text itself. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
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
