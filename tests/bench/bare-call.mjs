// A dsh plugin whose command makes one tool call and nothing else: dsh's share of `/mcp SERVER call`.
export const inject = ['commands', 'tools'];

export function apply(ctx) {
  async function handler({ agent, signal }) {
    const call = { callId: crypto.randomUUID(), name: 'mcp__s0__echo', arguments: {} };
    const { content } = await ctx.tools.execute({ ...call, agent, signal });
    return { kind: 'success', text: content[0].text };
  }
  ctx.commands.register({ name: 'bare-call', description: 'Calls one tool', handler });
}
