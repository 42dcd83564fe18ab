// A dsh plugin whose command does nothing: the floor under every `/mcp` round trip.
export const inject = ['commands'];

export function apply(ctx) {
  const handler = () => ({ kind: 'success', text: 'idle' });
  ctx.commands.register({ name: 'idle', description: 'Does nothing', handler });
}
