// Trial calls through the host's tool pipeline, under the policy of the caller's chat.
import type { Context, Services, ToolResult } from './host.ts';
import { aim } from './aim.ts';
import type { FindTool, Target } from './aim.ts';
import type { Tools } from './tools.ts';

export interface Call extends Target {
  arguments: unknown;
}

type Registry = Services['tools'];

/** From dsh 0.2.1-rc.3, `execute` takes the calls of one answer of the model. */
const takesBatches = (registry: Registry) => 'setExecutor' in registry || 'setRoot' in registry;

async function dispatch(
  registry: Registry,
  callId: string,
  { name, arguments: given }: Call,
  on: { agent: unknown; signal: AbortSignal },
  isInCodeMode: boolean,
): Promise<Partial<ToolResult> | undefined> {
  if (takesBatches(registry)) {
    const calls = [{ type: 'tool-call', id: callId, name, arguments: JSON.stringify(given) }];
    const batch: object = await registry.execute({ calls, ...on });
    return (batch as { results?: { result?: ToolResult }[] }).results?.[0]?.result;
  }
  // In code mode only a program may call a tool, and a `parent` marks a call as a program's. Every
  // restriction, guard and approval of the agent applies to such a call too.
  const parent = isInCodeMode ? Symbol('mcp-workbench') : undefined;
  return registry.execute({ callId, name, arguments: given, parent, ...on });
}

/**
 * A denial and a tool's own error look alike, so the answer also says how far the call `reached`.
 * An `obstacle` says why it was not made.
 */
export async function execute(
  ctx: Context,
  tools: Tools,
  call: Call,
  agent: unknown,
  signal: AbortSignal,
): Promise<object> {
  const registry = ctx.get('tools');
  if (!registry?.execute || !registry.get) return { obstacle: 'no-pipeline' };
  // dsh builds its whole table of tools for each look-up, so one serves until they change.
  const views = new Map<unknown, Map<string, unknown> | undefined>();
  const findTool: FindTool = (name, scope) => {
    if (!scope) return tools.get(name);
    if (!views.has(scope)) views.set(scope, registry.view?.(scope).visible);
    const view = views.get(scope);
    return view ? view.get(name) : registry.get(name, scope);
  };
  const { findObstacle, release } = await aim(ctx, findTool, call, agent);
  const callId = `mcp-workbench-${crypto.randomUUID()}`;
  let obstacle: string | undefined;
  let hasChanged = false;
  let reached: 'success' | 'failure' | undefined;
  async function watch(seen: { callId?: string } | undefined, run: () => Promise<ToolResult>) {
    if (seen?.callId !== callId) return run();
    // The name may have passed to another server while the call waited for its approval.
    if (hasChanged && (obstacle = findObstacle())) {
      return { isError: true, error: { message: obstacle }, content: [] };
    }
    const result = await run();
    reached = result.isError ? 'failure' : 'success';
    return result;
  }
  const listeners = [
    ctx.on('tools/execute', watch, { global: true }),
    ctx.on('tools/change', () => ((hasChanged = true), views.clear()), { global: true }),
  ];
  try {
    if ((obstacle = findObstacle())) return { obstacle };
    const isInCodeMode = !!findTool('run_code', agent);
    const { value, error } =
      (await dispatch(registry, callId, call, { agent, signal }, isInCodeMode)) ?? {};
    const isUnknown = Object(error).info?.code === 'UNKNOWN_TOOL';
    if (isUnknown && takesBatches(registry) && isInCodeMode) obstacle = 'code-only';
    // `value` is whole, while dsh cuts the `content` that it would show the model.
    return { obstacle, reached, value, error };
  } finally {
    for (const stop of listeners) stop();
    await release();
  }
}
