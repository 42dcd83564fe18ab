// What the host's tool registry offers.
import { listen } from './host.ts';
import type { Context, ToolDefinition } from './host.ts';
import type { Notify } from './rows.ts';

interface Tool {
  name: string;
  description: string;
  schema: string;
}

const isFromServer = (name: string) => name.startsWith('mcp__');

/** The `mcp__*` tools, sent as differences. */
export class Tools {
  #ctx: Context;
  /** Every tool of the last listing. dsh builds its whole table anew for each look-up. */
  #listed = new Map<string, ToolDefinition>();
  #stale = true;

  constructor(ctx: Context, onChange: () => void) {
    this.#ctx = ctx;
    listen(ctx, 'tools/change', () => {
      this.#stale = true;
      onChange();
    });
  }

  flush(notify: Notify): void {
    const registry = this.#ctx.get('tools');
    if (!this.#stale || !registry) return;
    const present =
      registry.view?.().visible ?? new Map(registry.schemas().map((tool) => [tool.name, tool]));
    const added: Tool[] = [];
    for (const [name, tool] of present) {
      const known = this.#listed.get(name);
      if (known === tool || !isFromServer(name)) continue;
      const { description } = tool;
      const schema = JSON.stringify(tool.parameters);
      if (known?.description === description && JSON.stringify(known.parameters) === schema)
        continue;
      added.push({ name, description, schema });
    }
    const removed = [...this.#listed.keys()].filter(
      (name) => !present.has(name) && isFromServer(name),
    );
    if (added.length + removed.length > 0) notify('tools', { added, removed });
    this.#listed = present;
    this.#stale = false;
  }

  /** Whether dsh has this tool outside any agent. */
  has(name: string): boolean {
    return this.#stale ? Boolean(this.#ctx.get('tools')?.get(name)) : this.#listed.has(name);
  }

  /** Makes the next flush send everything. */
  rewind(): void {
    this.#listed = new Map();
    this.#stale = true;
  }
}
