// lib/client.js: the plugin's browser half. dsh loads it at every start, so the page is not in it.
import { packageName, statusRemote } from '../remote.ts';
import styles from './client.css?text';
import type { Context } from './host.ts';
import { showOutputInNewChats } from './output.tsx';
import { offerPage } from './places.tsx';
import { addStyle } from './style.ts';

export const inject = ['slots', 'sessions', 'locale'];

export function apply(ctx: Context): void {
  const warn = (error: unknown) => ctx.logger.warn(error);
  // One plugin that throws here leaves the user with no dsh at all.
  try {
    ctx.effect(() => addStyle(styles));
    showOutputInNewChats(ctx, offerPage(ctx));
    ctx.inject(['remote', 'typert'], ({ remote }) => {
      remote.$mount({ package: packageName, descriptors: [statusRemote] }).catch(warn);
    });
  } catch (error) {
    warn(error);
  }
}
