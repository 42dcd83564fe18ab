// The official client's rows, each with its recent events.
import { isDeepStrictEqual } from 'node:util';
import { clientPackage, fiberState, listen } from './host.ts';
import type { ClientConfig, Context, Entry, Fiber } from './host.ts';

const keptEvents = 256;

export type Notify = (method: string, params: object) => void;

export class Row {
  /** Since the row last started or stopped. */
  events: object[] = [];
  /** How many it has had in all, and how many of those the child has been sent. */
  count = 0;
  sent = 0;
  /** As the child knows the row. */
  id = '';
  /** Taken before the host validates it, since the error for an invalid one quotes it. */
  config: ClientConfig | undefined;
  /** The config, as written, that its fiber last started on. */
  started: unknown;
  /** The values of a later config, which the host evaluated while the row ran on. */
  offered: ClientConfig | undefined;
  /** Its last HTTP request failed, so the next success is news. */
  failing = false;
  entry: Entry;

  constructor(entry: Entry) {
    this.entry = entry;
    this.config = entry.fiber?.config;
    this.started = entry.options.config;
  }
}

export class Rows {
  #ctx: Context;
  #onChange: () => void;
  #rows = new Map<string, Row>();
  #stale = true;
  #sentList = '';
  #unsent = new Set<Row>();
  #byAddress: Map<string, Row[]> | undefined;

  constructor(ctx: Context, onChange: () => void) {
    this.#ctx = ctx;
    this.#onChange = onChange;
    const changed = () => {
      this.#stale = true;
      this.#byAddress = undefined;
      onChange();
    };
    listen(ctx, 'loader/entry-init', changed);
    listen(ctx, 'loader/partial-dispose', changed);
    listen(ctx, 'internal/status', (fiber: Fiber, oldState: number) => {
      const row = this.ownedBy(fiber);
      if (!row) return;
      // Earlier events may quote secrets of a former config, which a new child would not know.
      if (oldState !== fiberState.loading && fiber.state !== fiberState.failed) {
        row.events = [];
        row.failing = false;
      }
      this.record(row, { type: 'fiber', state: fiber.state });
      if (fiber.state === fiberState.loading) row.started = row.entry.options.config;
      changed();
    });
    const ownedBy = (fiber: Fiber) => this.ownedBy(fiber);
    function keepConfig(this: Fiber, _raw: unknown, evaluate: () => ClientConfig) {
      const config = evaluate();
      const row = ownedBy(this);
      if (row) {
        row[this.state === fiberState.active ? 'offered' : 'config'] = config;
        changed();
      }
      return config;
    }
    ctx.on('internal/config', keepConfig, { global: true, prepend: true });
    this.#list();
  }

  of(entry: Entry | undefined): Row | undefined {
    if (entry?.options.name !== clientPackage) return undefined;
    const row = this.#rows.get(entry.id) ?? new Row(entry);
    this.#rows.set(entry.id, row);
    row.entry = entry;
    return row;
  }

  /** The row whose own fiber this is, and not one that the row started. */
  ownedBy(fiber: Fiber): Row | undefined {
    return fiber.parent.fiber?.entry === fiber.entry ? undefined : this.of(fiber.entry);
  }

  loaded(): Row[] {
    return [...this.#rows.values()].filter((row) => row.entry.fiber);
  }

  /** The loaded rows whose requests go to this origin and path. */
  at(address: string): Row[] {
    this.#byAddress ??= Map.groupBy(this.loaded(), ({ config }) => {
      const url = URL.parse(config?.url ?? '');
      return url ? url.origin + url.pathname + url.search : '';
    });
    return this.#byAddress.get(address) ?? [];
  }

  record(row: Row, event: object): void {
    row.events.push({ ...event, number: row.count++, at: Date.now() });
    if (row.events.length > keptEvents) row.events.shift();
    this.#unsent.add(row);
    this.#onChange();
  }

  /** Rows go first: the child must know their secrets before it reads their events. */
  flush(notify: Notify): void {
    if (this.#stale) {
      const list = JSON.stringify(this.#list(), (_key, value: unknown) => value ?? null);
      if (list !== this.#sentList) notify('rows', { rows: JSON.parse(list) });
      this.#sentList = list;
      this.#stale = false;
    }
    for (const row of this.#unsent) {
      for (const event of row.events.slice(row.sent - row.count)) {
        notify('event', { row: row.id, ...event });
      }
      row.sent = row.count;
    }
    this.#unsent.clear();
  }

  /** Makes the next flush send everything. */
  rewind(): void {
    this.#stale = true;
    this.#sentList = '';
    this.#unsent = new Set(this.#rows.values());
    for (const row of this.#unsent) row.sent = 0;
  }

  #list(): object[] {
    const present = new Map<string, Row>();
    const ids = new Set<string>();
    for (const entry of this.#ctx.get('loader')?.entries() ?? []) {
      const row = this.of(entry);
      if (!row) continue;
      // Patch files use the short id, which only an included file can repeat.
      row.id = ids.has(entry.options.id) ? entry.id : entry.options.id;
      ids.add(row.id);
      present.set(entry.id, row);
    }
    for (const [key, row] of this.#rows) if (!present.has(key)) this.#unsent.delete(row);
    this.#rows = present;
    return [...present.values()].map(({ id, entry, config, started, offered }) => {
      const { config: raw } = entry.options;
      const state = entry.fiber?.state;
      const ignoresEdit = state === fiberState.active && !isDeepStrictEqual(raw, started);
      const ignored = ignoresEdit ? offered : undefined;
      const evaluated = entry.fiber && config;
      return { id, disabled: isDisabled(entry), raw, evaluated, state, ignoresEdit, ignored };
    });
  }
}

/** Reading it evaluates the user's expression, which can throw. */
function isDisabled(entry: Entry): boolean {
  try {
    return entry.disabled;
  } catch {
    return !entry.fiber;
  }
}
