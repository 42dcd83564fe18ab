// What a form holds, and the request that says how it differs from the stored config.
import { jsonOrText, toJson } from '../data/json.ts';
import type { CatalogEntry, Config, Request, Server, Variable, Word } from '../data/types.ts';

export interface DraftWord {
  id: number;
  text: string;
  /** Its place in the stored config, if it holds something that the page was not shown. */
  stored?: number;
  expression?: boolean;
}

export interface DraftVariable {
  id: number;
  name: string;
  source: 'value' | 'environment';
  /** The value, or the name of the environment variable that holds it. */
  text: string;
  prefix: string;
  /** One that is stored, or that a catalog entry asks for, is sent only once it is filled in. */
  origin: 'typed' | 'stored' | 'catalog';
  expression?: string | null;
}

export interface Draft {
  name: string;
  transport: 'stdio' | 'streamable-http';
  /** The command and its arguments; for a catalog entry, only further arguments. */
  command: DraftWord[];
  url: DraftWord;
  cwd: DraftWord;
  env: DraftVariable[];
  headers: DraftVariable[];
  /** By dotted key. A hidden value starts out empty. */
  other: Record<string, string>;
  hiddenKeys: string[];
  layer: string;
}

/** What a form starts from. With neither, it adds a server from nothing. */
export interface Subject {
  stored?: { server: Server; config: Config };
  entry?: CatalogEntry;
}

let lastId = 0;

export const newWord = (text = ''): DraftWord => ({ id: ++lastId, text });

export const newVariable = (more?: Partial<DraftVariable>): DraftVariable => ({
  id: ++lastId,
  name: '',
  source: 'value',
  text: '',
  prefix: '',
  origin: 'typed',
  ...more,
});

const wordOf = (word?: Word | null, index = 0): DraftWord => ({
  ...newWord(word?.text),
  stored: word?.hidden ? index : undefined,
  expression: word?.expression,
});

export function firstDraft({ stored, entry }: Subject): Draft {
  const config = stored?.config;
  const variables = (kept: Variable[] = [], asked: string[] = []) => [
    ...kept.map((variable) => newVariable({ ...variable, origin: 'stored' })),
    ...asked.map((name) => newVariable({ name, origin: 'catalog' })),
  ];
  const blank = entry && !entry.needsFolder ? [] : [newWord()];
  return {
    name: stored?.server.name ?? entry?.id ?? '',
    transport: (config ?? entry)?.transport === 'streamable-http' ? 'streamable-http' : 'stdio',
    command: config?.command.length ? config.command.map(wordOf) : blank,
    url: wordOf(config?.url),
    cwd: wordOf(config?.cwd),
    env: variables(config?.env, entry?.envKeys),
    headers: variables(config?.headers, entry?.headerKeys),
    other: Object.fromEntries(
      (config?.other ?? []).map(({ key, value, hidden }) => [key, hidden ? '' : toJson(value)]),
    ),
    hiddenKeys: (config?.other ?? []).filter(({ hidden }) => hidden).map(({ key }) => key),
    layer: stored?.server.writeLayer === 'home' ? 'home' : '',
  };
}

const sent = ({ text, stored }: DraftWord) => (stored === undefined ? text : { stored, text });

/** A row that was added and left empty is no argument. An empty one that was stored is. */
const wordsOf = (draft: Draft, first: Draft, isEdit: boolean) =>
  draft.command
    .filter((word, index) => word.text || (isEdit && (index === 0 || first.command.includes(word))))
    .map(sent);

function variableChanges(
  member: string,
  unset: string,
  now: DraftVariable[],
  first: DraftVariable[],
) {
  const given = now.filter(({ text, name, origin }) => text || (origin === 'typed' && name));
  const from = (wanted: string) => given.filter(({ source }) => source === wanted);
  const names = new Set(now.map(({ name }) => name));
  return {
    [member]: Object.fromEntries(from('value').map(({ name, text }) => [name, text])),
    [`${member}From`]: Object.fromEntries(
      from('environment').map(({ name, text, prefix }) => [name, { variable: text, prefix }]),
    ),
    [unset]: first
      .filter(({ name, origin }) => origin === 'stored' && !names.has(name))
      .map(({ name }) => name),
  };
}

export function requestOf({ stored, entry }: Subject, first: Draft, draft: Draft): Request {
  const differs = (one: unknown, other: unknown) => JSON.stringify(one) !== JSON.stringify(other);
  const isAllNew = !entry && (!stored || draft.transport !== first.transport);
  const set: Record<string, unknown> = Object.fromEntries(
    Object.entries(draft.other)
      .filter(([key, text]) => text !== (first.other[key] ?? ''))
      .map(([key, text]) => [key, text ? jsonOrText(text) : null]),
  );
  if (stored && draft.name !== first.name) set.serverName = draft.name;
  const request: Request = {
    verb: stored ? 'edit' : 'add',
    server: stored?.server.key ?? draft.name,
    catalog: entry?.id,
    layer: draft.layer || undefined,
    set,
  };

  if (draft.transport === 'streamable-http') {
    if (isAllNew || differs(sent(draft.url), sent(first.url))) request.url = sent(draft.url);
    return {
      ...request,
      ...variableChanges('headers', 'unsetHeaders', draft.headers, first.headers),
    };
  }
  const words = wordsOf(draft, first, !!stored);
  // An empty command is sent as such, for the runtime to say what is wrong with it.
  if (!entry && !stored && !draft.command[0]?.text) words.unshift('');
  if (isAllNew || differs(words, wordsOf(first, first, !!stored))) request.command = words;
  if (draft.cwd.text !== first.cwd.text) {
    if (draft.cwd.text) request.cwd = draft.cwd.text;
    else set.cwd = null;
  }
  return { ...request, ...variableChanges('env', 'unsetEnv', draft.env, first.env) };
}
