// The parts of dsh's browser runtime that the plugin touches, over all the versions it supports.
import type { ComponentType } from 'react';

export type Dispose = () => unknown;

export interface Observable<Value> {
  getSnapshot(): Value;
  subscribe(listener: () => void): Dispose;
}

export interface Chat {
  id: string;
  displayTitle: string;
  /** It has had no turn. */
  blank: boolean;
  pendingInteraction?: unknown;
  retainedBy?: { mainView?: number };
}

export interface Sessions {
  list: Observable<{ current?: string; byId: Record<string, Chat> }>;
  open?(id: string): void;
}

type ChatStatuses = Observable<ReadonlyMap<string, { pendingInteraction?: unknown }>>;

interface Services {
  layout: { selectPanel?(id: string | null): void; closeDetails?(): void };
  remote: { $mount(contribution: object): Promise<Dispose> };
  typert: object;
  uiSession: {
    pendingInteractions?: Observable<ReadonlyMap<string, unknown>>;
    sessionStatus?: ChatStatuses;
  };
  'uiSession.sessionStatus': ChatStatuses;
  uiWorkspace: { openSession?(id: string): void };
}

export interface Context {
  locale: Observable<{ active: string }>;
  sessions: Sessions;
  slots: {
    /** Runs `use` whenever the slot comes to exist, and its result when the slot goes. */
    inject(name: string, use: () => Dispose): Dispose;
    register<Props>(options: object, component: ComponentType<Props>): Dispose;
  };
  logger: { warn(error: unknown): void };
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  on(event: string, listener: (...args: never[]) => unknown): Dispose;
  effect(start: () => Dispose): Dispose;
  inject<Name extends keyof Services>(
    names: Name[],
    use: (scope: Context & Pick<Services, Name>) => void,
  ): unknown;
}
