// Whether dsh has applied a write: the state of its hot reloads.
import { listen } from './host.ts';
import type { Context, Entry } from './host.ts';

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
