// dsh finds a server by its name, and a chat's preset may have another server of the same name.
import type { Context } from './host.ts';

export type FindTool = (name: string, scope: unknown) => unknown;

export interface Target {
  /** One of the server's tools, or one with which dsh reads resources. */
  name: string;
  server: string;
  /** The agent preset that holds the server, or empty. */
  preset: string;
}

/** `findObstacle` says, at any time until `release`, why the agent's call would miss its target. */
export async function aim(
  ctx: Context,
  findTool: FindTool,
  { name, server, preset }: Target,
  agent: unknown,
) {
  const presets = ctx.get('agentPresets');
  const isOfChat = preset && agent && presets?.composedPreset?.(Object(agent).ctx) === preset;
  // The error of a broken preset quotes its configs, with values that we never saw.
  const lease = isOfChat ? await presets?.acquireScope?.(preset).catch(() => undefined) : undefined;
  const resources = name.startsWith('mcp__') ? undefined : ctx.get('mcpResources');

  /** Each scope that has servers has resource tools of its own, which tell less, but never too little. */
  const resolve = (scope: unknown) =>
    resources?.layers?.merge
      ? resources.layers.merge(scope, (layer) => layer.servers).get(server)
      : findTool(name, scope);

  function findObstacle(): string | undefined {
    if (preset && !lease) return isOfChat ? 'not-loaded' : 'other-preset';
    const meant = resolve(lease?.key);
    const isInherited = lease && meant === resolve(undefined);
    if (!meant || isInherited) return resources ? 'not-loaded' : 'unknown-tool';
    // A tool that is hidden from the agent is for dsh to refuse.
    if (!agent || (resolve(agent) ?? meant) === meant) return undefined;
    return lease ? 'older-preset' : 'name-shadowed';
  }
  return { findObstacle, release: () => lease?.[Symbol.asyncDispose]() };
}
