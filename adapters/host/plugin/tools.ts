// What the host's tool registry offers.
import { listen } from './host.ts';
import type { Context, Services, ToolDefinition } from './host.ts';
import type { Row } from './row.ts';
import type { Notify } from './rows.ts';

type Listing = Map<string, ToolDefinition>;

const isFromServer = (name: string) => name.startsWith('mcp__');

function difference(before: Listing, present: Listing) {
  const added = [];
  for (const [name, tool] of present) {
    const known = before.get(name);
    if (known === tool || !isFromServer(name)) continue;
    const { description } = tool;
    const schema = JSON.stringify(tool.parameters);
    if (known?.description === description && JSON.stringify(known.parameters) === schema) continue;
    added.push({ name, description, schema });
  }
  const removed = [...before.keys()].filter((name) => !present.has(name) && isFromServer(name));
  return { added, removed };
}

/** The `mcp__*` tools, sent as differences. */
export class Tools {
  #ctx: Context;
  /** Every tool of the last listing. dsh builds its whole table anew for each look-up. */
  #listed: Listing = new Map();
  /** The same for each preset that has servers, without the tools that it inherits. */
  #ofPresets = new Map<string, { scope: object; tools: Listing }>();
  #stale = true;

  constructor(ctx: Context, onChange: () => void) {
    this.#ctx = ctx;
    listen(ctx, 'tools/change', () => {
      this.#stale = true;
      onChange();
    });
  }

  flush(notify: Notify, rows: Row[]): void {
    const registry = this.#ctx.get('tools');
    if (!registry) return;
    const scopes = new Map<string, object>();
    for (const { id, preset } of rows) if (id && preset?.scope) scopes.set(preset.id, preset.scope);
    const isListed = ([preset, scope]: [string, object]) =>
      this.#ofPresets.get(preset)?.scope === scope;
    if (!this.#stale && [...scopes].every(isListed)) return;
    try {
      this.#send(notify, registry, scopes);
    } catch (error) {
      this.#ctx.report('tools', error);
    }
    this.#stale = false;
  }

  #send(notify: Notify, registry: Services['tools'], scopes: Map<string, object>): void {
    function send(before: Listing, present: Listing, preset?: string) {
      const change = difference(before, present);
      if (change.added.length + change.removed.length > 0) notify('tools', { ...change, preset });
    }
    const present =
      registry.view?.().visible ?? new Map(registry.schemas().map((tool) => [tool.name, tool]));
    send(this.#listed, present);
    this.#listed = present;

    for (const [preset, { scope, tools }] of this.#ofPresets) {
      if (scopes.get(preset) === scope) continue;
      send(tools, new Map(), preset);
      this.#ofPresets.delete(preset);
    }
    for (const [preset, scope] of scopes) {
      const visible = [...registry.view!(scope).visible!];
      const tools = new Map(visible.filter(([name, tool]) => present.get(name) !== tool));
      send(this.#ofPresets.get(preset)?.tools ?? new Map(), tools, preset);
      this.#ofPresets.set(preset, { scope, tools });
    }
  }

  /** The tool that dsh has outside any agent. */
  get(name: string): unknown {
    return this.#stale ? this.#ctx.get('tools')?.get(name) : this.#listed.get(name);
  }

  /** Makes the next flush send everything. */
  rewind(): void {
    this.#listed = new Map();
    this.#ofPresets.clear();
    this.#stale = true;
  }
}
