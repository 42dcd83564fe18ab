// Asks the user, through dsh, to approve a write.
import type { Context } from './host.ts';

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
