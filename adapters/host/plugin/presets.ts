// The client's rows in agent presets, which the loader does not list.
import { clientPackage, fiberState } from './host.ts';
import type { Context, Entry, EntryOptions } from './host.ts';
import { Row } from './row.ts';
import type { Description, Recorder } from './row.ts';

/** Private to dsh. Its public inventory has no configs, and waits for every server to start. */
interface Definition {
  config: { plugins: unknown };
  /** Settles once the preset runs or is broken. */
  ready: Promise<void>;
  broken?: string;
  generation?: { key: object; mount: { tree: { entries(): Iterable<Entry> } } };
}

declare module './host.ts' {
  interface Services {
    agentPresets: {
      definitions?: Map<string, Definition>;
      composedPreset?(agentCtx: unknown): string | undefined;
      acquireScope?(id: string): Promise<{ key: unknown } & AsyncDisposable>;
    };
  }
}

/** A row of a preset that is still starting, or is broken. */
class WrittenRow extends Row {
  readonly isLoaded = false;
  #description: Description;

  constructor(description: Description) {
    super();
    this.#description = description;
  }

  describe = () => this.#description;
  restart = async () => false;
}

function* writtenRows(plugins: unknown, isOff = false): Generator<[EntryOptions, boolean]> {
  for (const row of Array.isArray(plugins) ? (plugins as (EntryOptions | null)[]) : []) {
    const disabled = isOff || row?.disabled === true;
    if (row?.name === clientPackage) yield [row, disabled];
    else if (row?.group) yield* writtenRows(row.config, disabled);
  }
}

export class Presets {
  #ctx: Context;
  #record: Recorder;
  #onChange: () => void;
  #written = new WeakMap<Definition, { broken?: string; rows: Row[] }>();

  constructor(ctx: Context, record: Recorder, onChange: () => void) {
    this.#ctx = ctx;
    this.#record = record;
    this.#onChange = onChange;
    ctx.inject(['agentPresets'], onChange);
  }

  *rows(rowOf: (entry: Entry) => Row | undefined): Generator<Row> {
    const registry = this.#ctx.get('agentPresets');
    // dsh 0.1 has presets of another kind, which hold no rows.
    if (!registry || !this.#ctx.get('profileContext')) return;
    if (!registry.definitions) return this.#ctx.report('agentPresets');
    for (const [id, definition] of registry.definitions) {
      const { generation } = definition;
      if (!generation) yield* this.#notRunning(id, definition);
      for (const entry of generation?.mount.tree.entries() ?? []) {
        const row = rowOf(entry);
        if (!row) continue;
        row.id = `${id}/${entry.options.id}`;
        row.preset = { id, scope: generation?.key };
        yield row;
      }
    }
  }

  #notRunning(id: string, definition: Definition): Row[] {
    const { broken, config, ready } = definition;
    const known = this.#written.get(definition);
    if (known && known.broken === broken) return known.rows;
    if (!broken) ready.then(this.#onChange, this.#onChange);
    const state = broken ? fiberState.failed : fiberState.loading;
    const rows = [...writtenRows(config.plugins)].map(([options, disabled], index) => {
      const row = new WrittenRow({
        disabled,
        raw: options.config,
        state: disabled ? undefined : state,
      });
      row.id = `${id}/${options.id ?? index}`;
      row.preset = { id };
      if (!disabled)
        this.#record(row, broken ? { type: 'preset', broken } : { type: 'fiber', state });
      return row;
    });
    this.#written.set(definition, { broken, rows });
    return rows;
  }
}
