// The dsh plugin. It forwards what it sees to `mcp-workbench embed` and shows what comes back.
import { guarded } from './host.ts';
import type { CommandResult, Context, Invocation } from './host.ts';
import { offerProbeTool } from './probe-tool.ts';
import { Workbench } from './workbench.ts';

export const name = 'mcp-workbench';

/** Waiting for no service mounts the plugin before the rows start, so it sees them start. */
export const inject = [];

type Settings = { outputLanguage?: string } | null | undefined;

/** The one message that cannot come from the program's table. */
const unavailable = new Map([
  [
    'en',
    'The MCP workbench could not run. dsh and its servers are not affected. Try again, or reinstall dsh-mcp-workbench. Cause:',
  ],
  [
    'zh',
    'MCP 工作台无法运行。dsh 及其服务器不受影响。请重试，或重新安装 dsh-mcp-workbench。原因：',
  ],
  [
    'es',
    'No se pudo ejecutar la consola MCP. Esto no afecta a dsh ni a sus servidores. Reintenta o reinstala dsh-mcp-workbench. Causa:',
  ],
  [
    'pt',
    'Não foi possível executar o console MCP. O dsh e seus servidores não são afetados. Tente de novo ou reinstale o dsh-mcp-workbench. Causa:',
  ],
  [
    'hi',
    'MCP वर्कबेंच नहीं चल सका। dsh और उसके सर्वरों पर कोई असर नहीं है। फिर कोशिश करें, या dsh-mcp-workbench दोबारा इंस्टॉल करें। कारण:',
  ],
]);

function start(ctx: Context, settings: Settings, onSettings: (changed: Settings) => void) {
  let probeTool: ReturnType<typeof offerProbeTool> | undefined;
  const workbench: Workbench = new Workbench(ctx, ({ probeEnabled }) => {
    if (probeEnabled) {
      probeTool ??= offerProbeTool(ctx, workbench);
    } else {
      probeTool?.dispose().catch((error) => ctx.logger.warn(error));
      probeTool = undefined;
    }
  });
  ctx.effect(() => () => workbench.stop());
  // Taking new settings here keeps the host from reloading the plugin, which would lose the events.
  ctx.effect(() =>
    ctx.on('internal/update', (changed: Settings) => {
      onSettings(changed);
      return workbench.configure(changed);
    }),
  );
  workbench.configure(settings).catch((error) => ctx.logger.warn(error));
  return workbench;
}

export function apply(ctx: Context, settings: Settings): void {
  let run: (invocation: Invocation) => Promise<CommandResult>;
  try {
    const workbench = start(ctx, settings, (changed) => (settings = changed));
    run = (invocation) => workbench.command(invocation);
  } catch (error) {
    run = () => Promise.reject(error);
  }

  function explain(error: unknown): CommandResult {
    const lead = unavailable.get(settings?.outputLanguage ?? 'en') ?? unavailable.get('en');
    return { kind: 'error', text: `${lead} ${error instanceof Error ? error.message : error}` };
  }

  const command = {
    name: 'mcp',
    description: 'MCP servers: status, health, tools and trial calls',
    input: { hint: '[tools | health | help | SERVER [health | call TOOL JSON | ...]]' },
    recordInput: false,
    handler: (invocation: Invocation) => run(invocation).catch(explain),
  };
  // Another plugin may own /mcp already, and that must not stop the boot.
  ctx.inject(['commands'], (scope) => guarded(ctx, () => scope.commands.register(command))());
}
