// dsh's chats: which is current, which wait for the user, and when one is opened.
import type { Context, Dispose, Observable, Sessions } from './host.ts';
import { Store } from './store.ts';

export function currentChat({ sessions }: Context): string | undefined {
  const { current, byId } = sessions.list.getSnapshot();
  return current ?? Object.values(byId).find((chat) => chat.retainedBy?.mainView)?.id;
}

export function openChat(ctx: Context, id: string): void {
  const workspace = ctx.get('uiWorkspace');
  if (workspace?.openSession) workspace.openSession(id);
  else ctx.sessions.open?.(id);
}

/** The chats with an approval or a question to answer. Where dsh keeps that has changed twice. */
export function followWaitingChats(ctx: Context): { waiting: Store<string[]>; stop: Dispose } {
  const { list } = ctx.sessions;
  const session = ctx.get('uiSession');
  const pending = session?.pendingInteractions;
  const statuses = pending
    ? undefined
    : (ctx.get('uiSession.sessionStatus') ?? session?.sessionStatus);

  const waiting = new Store<string[]>([]);
  function update() {
    const chats = statuses?.getSnapshot() ?? Object.entries(list.getSnapshot().byId);
    const ids = pending
      ? [...pending.getSnapshot().keys()]
      : [...chats].flatMap(([id, chat]) => (chat.pendingInteraction ? [id] : []));
    if (ids.join() !== waiting.getSnapshot().join()) waiting.set(ids);
  }
  update();
  const source: Observable<unknown> = pending ?? statuses ?? list;
  return { waiting, stop: source.subscribe(update) };
}

/**
 * Choosing the chat that is already current changes no state in dsh 0.1.0 and sends no event, so the
 * calls themselves are listened to, until the result is called.
 */
export function onChatOpened(sessions: Sessions, listener: () => void): Dispose {
  const methods = sessions as unknown as Record<string, (...args: unknown[]) => unknown>;
  const restorers = ['open', 'openSubagent', 'clear'].map((name) => {
    const original = methods[name];
    if (!original) return () => {};
    function heard(this: unknown, ...args: unknown[]) {
      const result = original?.apply(this, args);
      listener();
      return result;
    }
    methods[name] = heard;
    return () => void (methods[name] === heard && (methods[name] = original));
  });
  return () => restorers.forEach((restore) => restore());
}
