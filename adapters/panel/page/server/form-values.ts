// What is typed into a form, as the values of a call.
import getDecimalSeparator from '@rjsf/utils/lib/getDecimalSeparator.js';
import { integerOf } from '../data/json.ts';

/** The number that `text` spells, or else the text itself, for the server to judge. */
export function numberOrText(text: string) {
  const spelt = text.trim().replace(getDecimalSeparator(), '.');
  if (/^[+-]?\d+$/.test(spelt)) return integerOf(spelt);
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(spelt) ? Number(spelt) : text;
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (typeof value !== 'object' || value === null) return change(value);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, mapLeaves(member, change)]),
  );
}

/** The form library throws on a bigint, so it holds one as text that nobody would type. */
const mark = `bigint ${Math.random()} `;

export const toForm = (values: unknown) =>
  mapLeaves(values, (leaf) => (typeof leaf === 'bigint' ? mark + leaf : leaf));

export const fromForm = (formData: unknown) =>
  mapLeaves(formData, (leaf) =>
    typeof leaf === 'string' && leaf.startsWith(mark) ? BigInt(leaf.slice(mark.length)) : leaf,
  );
