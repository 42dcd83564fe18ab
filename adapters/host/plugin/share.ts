// Hands a text to the model of a chat, on the user's word.

interface Agent {
  inject?(message: object): void;
  session?: { header?: { version?: number } };
}

export interface Shared {
  text: string;
  /** What the chat shows of it. */
  summary: string;
}

const plugin = 'mcp-workbench';

/**
 * dsh will not open a chat that holds a source of the wrong form. From version 4 of its session
 * format the kind names the producer; before, only the known kinds survive an upgrade.
 */
const sourceFor = ({ session }: Agent) =>
  (session?.header?.version ?? Infinity) < 4
    ? { kind: 'plugin', plugin }
    : { kind: `plugin:${plugin}` };

/** The model sees it in its next request. No turn is started. */
export function share(agent: unknown, { text, summary }: Shared): object {
  const chat = agent as Agent | undefined;
  if (!chat?.inject) return { hasChat: !!chat };
  const source = { ...sourceFor(chat), form: 'notice', summary };
  chat.inject({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source });
  return { shared: true };
}
