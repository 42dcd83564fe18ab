// The sidebar entry and the page's place: a main panel where dsh has those, else over the chat.
import { Tooltip } from '@deepseek-ai/dsh-client-ui-primitives';
import { useLayoutEffect, useRef } from 'react';
import { onChatOpened } from './chats.ts';
import type { Context, Dispose } from './host.ts';
import { Store, useValue } from './store.ts';
import { Visit } from './visit.tsx';
import type { Place } from './visit.tsx';

const id = 'mcp-workbench';
const label = 'MCP';

/** A plug, in the line of dsh's own icons. */
function Icon({ size = 16 }: { size?: number }) {
  return (
    <svg className="mcpw-host-icon" width={size} height={size} viewBox="0 0 16 16" aria-hidden>
      <path d="M5.5 1.2v3M10.5 1.2v3M8 11.8v3M3.4 4.4h9.2a.6.6 0 0 1 .6.6v2.4a4.2 4.2 0 0 1-4.2 4.2H7a4.2 4.2 0 0 1-4.2-4.2V5a.6.6 0 0 1 .6-.6Z" />
    </svg>
  );
}

export function offerPage(ctx: Context): Place {
  const hasPanels = new Store(false);
  /** Set while the page covers the chat. */
  const uncover = new Store<Dispose | undefined>(undefined);
  let visit: Visit | undefined;

  const place: Place = {
    show() {
      const layout = ctx.get('layout');
      if (hasPanels.getSnapshot()) return layout?.selectPanel?.(id);
      if (uncover.getSnapshot()) return;
      layout?.closeDetails?.();
      const leave = ctx.slots.register({ name: 'conversation', priority: -1 }, Seat);
      const stopListening = onChatOpened(ctx.sessions, place.hide);
      uncover.set(() => [stopListening(), leave()]);
    },
    hide() {
      if (hasPanels.getSnapshot()) ctx.get('layout')?.selectPanel?.(null);
      uncover.getSnapshot()?.();
      uncover.set(undefined);
    },
  };

  function endVisit() {
    visit?.end();
    visit = undefined;
  }

  function Seat() {
    const seat = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
      const seated = (visit ??= new Visit(ctx, place));
      seated.enter(seat.current!);
      return () => void (seated.awayIn || endVisit());
    }, []);
    return <div className="mcpw-host-seat" ref={seat} />;
  }

  function FooterEntry({ wide }: { wide: boolean }) {
    const isOpen = useValue(uncover) !== undefined;
    if (useValue(hasPanels)) return null;
    return (
      <Tooltip label={label} delayMs={500} disabled={wide}>
        <button
          type="button"
          className="mcpw-host-entry"
          data-wide={wide}
          aria-label={label}
          aria-current={isOpen ? 'page' : undefined}
          onClick={isOpen ? place.hide : place.show}
        >
          <Icon size={wide ? 16 : 18} />
          {wide && <span>{label}</span>}
        </button>
      </Tooltip>
    );
  }

  const { slots } = ctx;
  slots.inject('main', () =>
    slots.inject('sidebar.panellist', () => {
      const removers = [
        slots.register({ name: 'main', key: id }, Seat),
        slots.register({ name: 'sidebar.panellist', id, order: 50, label }, Icon),
      ];
      place.hide();
      hasPanels.set(true);
      return () => {
        hasPanels.set(false);
        for (const remove of removers) remove();
      };
    }),
  );
  slots.inject('sidebar.footer.action', () =>
    slots.register({ name: 'sidebar.footer.action', id, order: 50 }, FooterEntry),
  );
  ctx.effect(() => () => {
    uncover.getSnapshot()?.();
    endVisit();
  });
  return place;
}
