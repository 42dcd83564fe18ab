// Hands a text to the model of a chat, on the user's word.

interface Agent {
  inject?(message: object): void;
}

/** The model sees it in its next request. No turn is started. */
export function share(agent: unknown, text: string): object {
  const chat = agent as Agent | undefined;
  const content = [{ type: 'text', text }];
  chat?.inject?.({ id: crypto.randomUUID(), role: 'user', content, source: { kind: 'plugin' } });
  return { shared: chat?.inject !== undefined };
}
