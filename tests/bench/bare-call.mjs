// A dsh plugin whose command makes one tool call and nothing else: dsh's share of `/mcp SERVER call`.
export const inject = ['commands', 'tools'];

export function apply(ctx) {
  async function handler({ rawInput, agent, signal }) {
    const call = { callId: crypto.randomUUID(), name: rawInput.trim(), arguments: {} };
    const { value } = await ctx.tools.execute({ ...call, agent, signal });
    const start = value.content[0]?.text ?? JSON.stringify(value.structuredContent.rows[0]);
    return { kind: 'success', text: start };
  }
  ctx.commands.register({ name: 'bare-call', description: 'Calls one tool', handler });
}
