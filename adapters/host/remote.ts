// The Typert Remote `mcpWorkbench/status`, as both halves of the plugin describe it to dsh.

export const packageName = 'dsh-mcp-workbench';
export const serviceKey = 'mcpWorkbench';

/** The program makes the snapshot, so there is nothing left to check. */
const schema = { parse: (snapshot: unknown) => snapshot };

export const statusRemote = {
  id: `${packageName}#${serviceKey}/status`,
  service: serviceKey,
  namespace: serviceKey,
  method: 'status',
  invocation: { kind: 'direct' },
  parameters: [],
  cancellation: { parameter: 'signal' },
  // dsh 0.1.0 reads `schema`, and later versions call `create`.
  result: { mode: 'strict', typeSymbol: `${packageName}#Snapshot`, schema, create: () => schema },
};
