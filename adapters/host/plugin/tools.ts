// The host's tool registry: what it offers, and calls through its pipeline.
import { randomUUID } from 'node:crypto';
import { listen } from './host.ts';
import type { Context, ToolResult } from './host.ts';
import type { Notify } from './rows.ts';

interface Tool {
  name: string;
  description: string;
  schema: string;
}

/** The `mcp__*` tools, sent as differences. */
export class Tools {
  #ctx: Context;
  #sent = new Map<string, Tool>();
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
    const present = new Map<string, Tool>();
    for (const { name, description, parameters } of registry.schemas()) {
      if (!name.startsWith('mcp__')) continue;
      present.set(name, { name, description, schema: JSON.stringify(parameters) });
    }
    const added = [...present.values()].filter(({ name, description, schema }) => {
      const known = this.#sent.get(name);
      return known?.schema !== schema || known.description !== description;
    });
    const removed = [...this.#sent.keys()].filter((name) => !present.has(name));
    if (added.length + removed.length > 0) notify('tools', { added, removed });
    this.#sent = present;
    this.#stale = false;
  }

  /** Makes the next flush send everything. */
  rewind(): void {
    this.#sent.clear();
    this.#stale = true;
  }
}

export interface Call {
  name: string;
  arguments: unknown;
  agent: unknown;
  signal: AbortSignal;
}

/** A denial and a tool's own error look alike, so the answer also says how far the call got. */
export async function execute(ctx: Context, call: Call): Promise<object> {
  const registry = ctx.get('tools');
  if (!registry || !(registry.get(call.name) ?? registry.get(call.name, call.agent))) {
    return { registered: false };
  }
  const callId = `mcp-workbench-${randomUUID()}`;
  let reached: 'success' | 'failure' | undefined;
  async function watch(seen: { callId: string }, run: () => Promise<ToolResult>) {
    const result = await run();
    if (seen.callId === callId) reached = result.isError ? 'failure' : 'success';
    return result;
  }
  const stopWatching = ctx.on('tools/execute', watch, { global: true });
  try {
    const { value, error } = await registry.execute({ callId, ...call });
    return { reached, value, error };
  } finally {
    stopWatching();
  }
}
