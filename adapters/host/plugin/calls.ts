// Trial calls through the host's tool pipeline.
import type { Context, ToolResult } from './host.ts';
import type { Tools } from './tools.ts';

export interface Call {
  name: string;
  arguments: unknown;
  agent: unknown;
  signal: AbortSignal;
}

/** A denial and a tool's own error look alike, so the answer also says how far the call got. */
export async function execute(ctx: Context, tools: Tools, call: Call): Promise<object> {
  const registry = ctx.get('tools');
  if (!registry || !(tools.has(call.name) || registry.get(call.name, call.agent))) {
    return { registered: false };
  }
  const callId = `mcp-workbench-${crypto.randomUUID()}`;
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
