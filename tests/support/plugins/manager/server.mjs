// A row that hands one server to the manager.
export const inject = ['mcpManager'];

export function apply(ctx, { serverName, ...entry }) {
  ctx.effect(() => ctx.mcpManager.register(serverName, entry));
}
