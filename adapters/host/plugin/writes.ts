// What a write needs of the host: the user's approval, and the state of its reloads.
import { listen } from './host.ts';
import type { Context, Entry } from './host.ts';

export interface Question {
  question: string;
  /** The preview, for a card that shows text and for one that renders Markdown. */
  plain: string;
  markdown: string;
  yes: string;
  no: string;
}

/** Undefined when no answer came. */
export async function approve(
  ctx: Context,
  agent: unknown,
  { question, plain, markdown, yes, no }: Question,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  // The approval service throws outside a turn, and only then may the user be asked another way.
  const outcome = await ctx
    .get('approval')
    ?.request({ agent, toolName: '/mcp', reason: plain, signal })
    .catch((error: unknown) =>
      String(error).includes('outside an open turn') ? undefined : 'failed',
    );
  if (outcome) return { 'allowed-once': true, rejected: false }[outcome];
  const options = [{ label: no }, { label: yes }];
  const asked = {
    agent,
    signal,
    questions: [{ id: 'write', question, detail: markdown, options }],
  };
  const answered = await ctx
    .get('userQuestions')
    ?.ask(asked)
    .catch(() => undefined);
  const selected = answered?.answers[0]?.selected;
  return selected && selected.length === 1 && selected[0] === yes;
}

/** Gives a function that tells how the host's reloads stand. */
export function watchReloads(ctx: Context) {
  let failedReloads = 0;
  let lastReloadFailed = false;
  // Every reload ends with this event for the root entry; a rejected one then reports its failure.
  listen(ctx, 'loader/partial-dispose', (entry: Entry) => {
    if (entry.id === 'include') lastReloadFailed = false;
  });
  listen(ctx, 'hmr/config-update-failed', () => {
    failedReloads++;
    lastReloadFailed = true;
  });
  return () => ({
    busy: Boolean(ctx.get('loader')?.getTasks().length),
    failedReloads,
    lastReloadFailed,
  });
}
