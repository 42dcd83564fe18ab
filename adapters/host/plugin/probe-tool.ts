// `mcp_probe`: the model may start a probe, and only the user sees what it finds.
import type { CommandResult, Context } from './host.ts';
import type { Workbench } from './workbench.ts';

const definition = {
  name: 'mcp_probe',
  description:
    'Start a background connectivity check of a configured streamable-http MCP server. ' +
    'The findings go to the user, under /mcp, and are never returned to you.',
  parameters: {
    type: 'object',
    properties: { server: { type: 'string', description: 'Its serverName, not a URL.' } },
    required: ['server'],
    additionalProperties: false,
  },
  output: {
    schema: { type: 'string' },
    render: (_args: unknown, text: string) => [{ type: 'text', text }],
  },
};

function runProbe(workbench: Workbench, server: string) {
  const controller = new AbortController();
  const done = workbench.ask('probe', { server }, controller.signal).then(
    () => 'completed',
    () => 'failed',
  );
  return {
    cancel: () => controller.abort(),
    done: done.then((status) => ({ status: controller.signal.aborted ? 'killed' : status })),
  };
}

export function offerProbeTool(ctx: Context, workbench: Workbench) {
  return ctx.inject(['tools'], ({ tools }) => {
    async function execute(args: { server?: unknown } | null, { signal }: { signal: AbortSignal }) {
      const asked = { server: args?.server };
      const { kind, text } = await workbench.ask<CommandResult>('checkProbe', asked, signal);
      if (kind === 'error') throw new Error(text);
      const jobs = ctx.get('jobs');
      if (!jobs?.start) {
        throw new Error(`This dsh runs no background jobs. The user can run /mcp ${text} probe.`);
      }
      // A controller left attached would let agents without job tools start jobs of any kind.
      const detach = jobs.attachController?.('mcp-workbench');
      try {
        const run = () => runProbe(workbench, text);
        const id = jobs.start({ kind: 'mcp-probe', label: `Probe MCP server ${text}`, run });
        return `Started job ${id}. The user can read the findings with /mcp ${text} status.`;
      } finally {
        detach?.();
      }
    }
    tools.register({ ...definition, execute });
  });
}
