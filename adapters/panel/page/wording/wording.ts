import { createContext, useContext } from 'react';
import { general } from './general.ts';
import { server } from './server.ts';
import { trials } from './trials.ts';
import { forms } from './forms.ts';
import { writes } from './writes.ts';

export const languages = { en: 'English', zh: '中文', es: 'Español', pt: 'Português', hi: 'हिन्दी' };
export type Language = keyof typeof languages;

/** `{name}` is an argument. `one|other` is chosen by the argument `count`. */
export type Table = Record<string, [en: string, zh: string, es: string, pt: string, hi: string]>;

const table = { ...general, ...server, ...trials, ...forms, ...writes };
export type Phrase = keyof typeof table;

/** The first of these tags, such as `pt-BR`, whose language the page speaks. */
export const firstSpoken = (tags: (string | null | undefined)[]) =>
  tags
    .map((tag) => tag?.split('-')[0])
    .find((code): code is Language => Object.hasOwn(languages, code ?? '')) ?? 'en';

const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export function makeWording(language: Language) {
  const column = Object.keys(languages).indexOf(language);
  const locale = navigator.languages.find((tag) => tag.split('-')[0] === language) ?? language;
  const plurals = new Intl.PluralRules(locale);
  const numbers = new Intl.NumberFormat(locale);
  const percents = new Intl.NumberFormat(locale, {
    style: 'percent',
    maximumFractionDigits: 2,
    roundingMode: 'floor',
  });
  const times = new Intl.DateTimeFormat(locale, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    second: '2-digit',
  });
  return {
    language,
    t(phrase: Phrase, values: Record<string, string | number> = {}) {
      const [one = '', other = one] = table[phrase][column]!.split('|');
      const isOne = values.count !== 0 && plurals.select(Number(values.count)) === 'one';
      return (isOne ? one : other).replace(/\{(\w+)\}/g, (_, name) => {
        const value = values[name] ?? '';
        return typeof value === 'number' ? numbers.format(value) : value;
      });
    },
    number: numbers.format,
    percent: percents.format,
    time: times.format,
    duration(ms: number) {
      const [unit, size] = units.find(([, length]) => ms >= length) ?? ['millisecond', 1];
      const maximumFractionDigits = ms / size < 10 ? 1 : 0;
      return (ms / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits });
    },
  };
}

export const WordingContext = createContext<ReturnType<typeof makeWording>>(null!);
export const useWording = () => useContext(WordingContext);
