// The servers of dsh's own MCP manager, which came with 0.2.2. They have no client rows.
import { isDeepStrictEqual } from 'node:util';
import { fiberState, listen } from './host.ts';
import type { ClientConfig, Context, Entry, Fiber } from './host.ts';
import { Row } from './row.ts';
import type { Description, Recorder } from './row.ts';

const managerPackage = '@deepseek-ai/dsh-mcp-manager';

type Servers = Record<string, object | undefined>;

interface Status {
  state: string;
}

interface Manager {
  config?: { servers?: { get?(): Servers } };
  list(): { name: string; status: Status }[];
  restart(name: string): Promise<void>;
}

declare module './host.ts' {
  interface Services {
    mcpManager: Manager;
  }
}

/** What the manager and the loader tell of one server. */
interface Listed {
  id: string;
  raw: unknown;
  config?: ClientConfig;
  disabled: boolean;
  /** Absent when the manager does not have it. */
  status?: Status;
  /** The row that holds it has failed to load. */
  failed?: boolean;
}

class ManagedRow extends Row {
  readonly name: string;
  #listed: Listed | undefined;
  #ctx: Context;

  constructor(name: string, ctx: Context) {
    super();
    this.name = name;
    this.#ctx = ctx;
  }

  get isLoaded(): boolean {
    return this.#listed?.status !== undefined && !this.#listed.disabled;
  }

  update(listed: Listed, record: Recorder): void {
    const before = this.#listed;
    const { id, config, disabled, status, failed } = (this.#listed = listed);
    Object.assign(this, { id, config });
    const isSame = isDeepStrictEqual(
      [config, disabled, failed, !status],
      [before?.config, before?.disabled, before?.failed, !before?.status],
    );
    if (before && isSame) return;
    // Earlier errors may quote secrets of a former config, which a new child would not know.
    this.events = [];
    if (before) record(this, { type: 'fiber', state: fiberState.disposed });
    if (failed) record(this, { type: 'fiber', state: fiberState.failed });
    else if (status)
      record(this, { type: 'status', status: before ? { ...status, lastError: '' } : status });
  }

  describe(): Description {
    const { raw, config, disabled = true } = this.#listed ?? {};
    return { disabled, raw, evaluated: disabled ? undefined : config, managed: true };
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

function listServers(manager: Manager | undefined, entries: Entry[]): Map<string, Listed> {
  const servers = new Map<string, Listed>();
  const own = entries.find(({ options }) => options.name === managerPackage);
  const written = (own?.options.config as { servers?: Servers } | undefined)?.servers ?? {};
  const describe = (name: string) => ({
    id: `mcp-manager/${name}`,
    raw: asClientConfig(name, written[name]),
  });
  if (own?.fiber?.state === fiberState.failed) {
    for (const name of Object.keys(written))
      servers.set(name, { ...describe(name), disabled: false, failed: true });
  }
  const evaluated = manager?.config?.servers?.get?.();
  for (const { name, status } of manager?.list() ?? []) {
    // Another plugin may have registered it, with a config that the manager does not show.
    const config = evaluated?.[name] && asClientConfig(name, evaluated[name]);
    servers.set(name, { ...describe(name), config, status, disabled: status.state === 'disabled' });
  }
  for (const { options, fiber } of entries) {
    if (options.name !== `${managerPackage}/server`) continue;
    const config = fiber?.effectiveConfig ?? fiber?.config;
    const name = config?.serverName ?? (options.config as ClientConfig | undefined)?.serverName;
    if (typeof name !== 'string' || Object.hasOwn(written, name)) continue;
    const disabled = !fiber || fiber.state === fiberState.disposed;
    const failed = fiber?.state === fiberState.failed;
    servers.set(name, {
      ...servers.get(name),
      id: options.id,
      raw: options.config,
      config,
      disabled,
      failed,
    });
  }
  return servers;
}

export class ManagedServers {
  #ctx: Context;
  #record: Recorder;
  #rows = new Map<string, ManagedRow>();

  constructor(ctx: Context, record: Recorder, onChange: () => void) {
    this.#ctx = ctx;
    this.#record = record;
    listen(ctx, 'mcp-manager/status', (name: string, status: Status) => {
      const row = this.#rows.get(name);
      if (row) record(row, { type: 'status', status });
      onChange();
    });
    listen(ctx, 'internal/status', ({ entry }: Fiber) => {
      if (entry?.options.name?.startsWith(managerPackage)) onChange();
    });
    // A server that is removed sends no event of its own.
    listen(ctx, 'loader/volatile-update', onChange);
    ctx.inject(['mcpManager'], (scope) => {
      onChange();
      scope.effect(() => onChange);
    });
  }

  rows(entries: Entry[]): Row[] {
    const before = this.#rows;
    this.#rows = new Map();
    for (const [name, listed] of listServers(this.#ctx.get('mcpManager'), entries)) {
      const row = before.get(name) ?? new ManagedRow(name, this.#ctx);
      this.#rows.set(name, row);
      row.update(listed, this.#record);
    }
    return [...this.#rows.values()];
  }
}
