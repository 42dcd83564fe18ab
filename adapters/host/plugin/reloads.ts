// Has dsh apply a write, and tells the state of its hot reloads.
import type { AsyncLocalStorage } from 'node:async_hooks';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { listen } from './host.ts';
import type { Context, Entry, Fiber } from './host.ts';

declare module './host.ts' {
  interface Services {
    /** dsh 0.1 has none of these, and finds a change by its watcher within moments. */
    hmr: {
      runExclusive?(work: () => Promise<unknown>): Promise<unknown>;
      reconcileProfile?(): Promise<unknown>;
      /** Private to dsh: marks all that was started within a reload. */
      executing?: AsyncLocalStorage<boolean>;
    };
  }
}

const unloading = 5;

/** By then dsh's watcher has read a file that stayed as it was. */
const watcherMs = 2500;

function stampOfPatches(ctx: Context): string {
  const { dir = '', home = '' } = ctx.get('profileContext') ?? {};
  const stat = (folder: string) =>
    statSync(join(folder, 'cordis.patch.yml'), { throwIfNoEntry: false });
  return [dir, home].map((folder) => stat(folder)?.ctimeMs).join();
}

/** Reloads without the two seconds that dsh's watcher waits. */
class Reloader {
  #ctx: Context;
  #underWay = 0;
  #isAble = false;
  #recheck: NodeJS.Timeout | undefined;

  constructor(ctx: Context) {
    this.#ctx = ctx;
    ctx.effect(() => () => clearTimeout(this.#recheck));
  }

  get hasReloaded(): boolean {
    return this.#isAble && this.#underWay === 0;
  }

  /** Does not wait: a server that is starting can hold up dsh's queue for minutes. */
  start(): void {
    const hmr = this.#ctx.get('hmr');
    this.#isAble = Boolean(hmr?.runExclusive && hmr.reconcileProfile);
    if (!hmr || !this.#isAble) return;
    const queue = async () =>
      hmr.runExclusive?.(async () => {
        const stamp = stampOfPatches(this.#ctx);
        await hmr.reconcileProfile?.().finally(() => this.#recheckLater(stamp));
      });
    this.#underWay++;
    // A plugin that a reload started counts as inside it for good, and could queue no other.
    void (hmr.executing?.exit(queue) ?? queue())
      // Each row's state tells how it fared, and the error would quote its secrets.
      .catch(() => {})
      .finally(() => this.#underWay--);
  }

  /**
   * The watcher skips a text that is the one it last loaded, and knows nothing of our reload. So it
   * would miss an undo that follows closely from outside.
   */
  #recheckLater(stamp: string): void {
    clearTimeout(this.#recheck);
    const recheck = this.#ctx.guard(
      'hmr',
      () => stampOfPatches(this.#ctx) !== stamp && this.start(),
    );
    this.#recheck = setTimeout(recheck, watcherMs).unref();
  }
}

/** Gives a function that tells how the host's reloads stand, and can first start one. */
export function watchReloads(ctx: Context) {
  const reloader = new Reloader(ctx);
  let failedReloads = 0;
  let lastReloadFailed = false;
  // In dsh 0.1 a reload ends with this for the root entry; a rejected one then reports its failure.
  listen(ctx, 'loader/partial-dispose', (entry: Entry) => {
    if (entry.id === 'include') lastReloadFailed = false;
  });
  listen(ctx, 'hmr/config-update-failed', () => {
    failedReloads++;
    lastReloadFailed = true;
  });
  // The loader of dsh 0.1 has no task for a row that it is stopping, though it may yet roll back.
  const stopping = new Set<Fiber>();
  listen(ctx, 'internal/status', (fiber: Fiber) => {
    if (fiber.state === unloading && fiber.entry) stopping.add(fiber);
    else stopping.delete(fiber);
  });
  return ({ reloads }: { reloads?: boolean }) => {
    if (reloads) reloader.start();
    return {
      busy: stopping.size > 0 || Boolean(ctx.get('loader')?.getTasks().length),
      failedReloads,
      lastReloadFailed,
      hasReloaded: reloader.hasReloaded,
    };
  };
}
