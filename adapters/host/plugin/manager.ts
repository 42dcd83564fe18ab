// The servers of dsh's own MCP manager, which came with 0.2.2. They have no client rows.
import { listen } from './host.ts';
import type { ClientConfig, Context, Entry } from './host.ts';
import { Row } from './row.ts';
import type { Description, Recorder } from './row.ts';

const managerPackage = '@deepseek-ai/dsh-mcp-manager';

type Servers = Record<string, object | undefined>;

interface Manager {
  config?: { servers?: { get?(): Servers } };
  list(): { name: string; status: { state: string } }[];
  restart(name: string): Promise<void>;
}

declare module './host.ts' {
  interface Services {
    mcpManager: Manager;
  }
}

class ManagedRow extends Row {
  readonly name: string;
  isLoaded = false;
  raw: unknown;
  #ctx: Context;

  constructor(name: string, ctx: Context) {
    super();
    this.name = name;
    this.#ctx = ctx;
  }

  describe(): Description {
    const { isLoaded, raw, config } = this;
    return { disabled: !isLoaded, raw, evaluated: isLoaded ? config : undefined, managed: true };
  }

  async restart(): Promise<boolean> {
    const manager = this.isLoaded ? this.#ctx.get('mcpManager') : undefined;
    await manager?.restart(this.name);
    return manager !== undefined;
  }
}

/** An entry of the manager, in the form of a client's config. */
const asClientConfig = (serverName: string, entry: object | undefined): ClientConfig => ({
  ...Object.fromEntries(Object.entries(entry ?? {}).filter(([key]) => key !== 'enabled')),
  serverName,
});

export class ManagedServers {
  #ctx: Context;
  #record: Recorder;
  #rows = new Map<string, ManagedRow>();

  constructor(ctx: Context, record: Recorder, onChange: () => void) {
    this.#ctx = ctx;
    this.#record = record;
    listen(ctx, 'mcp-manager/status', (name: string, status: { state: string }) => {
      const row = this.#rows.get(name);
      if (row) record(row, { type: 'status', status });
      onChange();
    });
    // A server that is removed sends no event of its own.
    listen(ctx, 'loader/volatile-update', onChange);
    ctx.inject(['mcpManager'], (scope) => {
      onChange();
      scope.effect(() => onChange);
    });
  }

  rows(entries: Entry[]): Row[] {
    const manager = this.#ctx.get('mcpManager');
    const before = this.#rows;
    this.#rows = new Map();
    if (!manager) return [];
    const rowOf = (name: string) => {
      const row = this.#rows.get(name) ?? before.get(name) ?? new ManagedRow(name, this.#ctx);
      this.#rows.set(name, row);
      row.id = `mcp-manager/${name}`;
      return row;
    };
    const own = entries.find(({ options }) => options.name === managerPackage);
    const written = (own?.options.config as { servers?: Servers } | undefined)?.servers;
    const evaluated = manager.config?.servers?.get?.();
    for (const { name, status } of manager.list()) {
      const row = rowOf(name);
      row.isLoaded = status.state !== 'disabled';
      row.raw = asClientConfig(name, written?.[name]);
      // Another plugin may have registered it, with a config that the manager does not show.
      row.config = evaluated?.[name] && asClientConfig(name, evaluated[name]);
      if (row.count === 0) this.#record(row, { type: 'status', status });
    }
    for (const { options, fiber } of entries) {
      if (options.name !== `${managerPackage}/server`) continue;
      const config = fiber?.effectiveConfig ?? fiber?.config;
      const name = config?.serverName ?? (options.config as ClientConfig | undefined)?.serverName;
      if (typeof name !== 'string' || written?.[name]) continue;
      const isListed = this.#rows.has(name);
      const row = Object.assign(rowOf(name), { id: options.id, raw: options.config, config });
      row.isLoaded &&= isListed;
    }
    return [...this.#rows.values()];
  }
}
