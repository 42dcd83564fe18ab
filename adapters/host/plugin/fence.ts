// Who may use the page's routes. dsh 0.2.1 puts no check in front of a plugin's own route.
import type { IncomingMessage } from 'node:http';
import type { Connection, Context } from './host.ts';

const loopback = /^(localhost|\[::1\]|127(\.\d+){3})$/;

/** As for the settings of dsh 0.1, which `trustedHosts` does not open either: this page starts programs. */
function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const { host, origin, 'sec-fetch-site': site = 'none' } = headers;
  const asked = URL.parse(`http://${host ?? ''}`);
  if (!asked || !loopback.test(asked.hostname)) return false;
  if (site !== 'same-origin' && site !== 'none') return false;
  return origin === undefined || URL.parse(origin)?.host === asked.host;
}

/** What versions after 0.2.2 hand to a route, once they have checked the request's login. */
export interface Peer {
  principal?: { kind?: string };
  /** Aborts when the login ends. */
  signal?: AbortSignal;
}

/**
 * The status with which to refuse a request, if any. A dsh that has a login judges for itself, and
 * if it has no way that we know to tell its verdict, nobody gets in.
 */
export function rejectionOf(
  ctx: Context,
  connection: Connection,
  request: IncomingMessage,
  peer: Peer | undefined,
): number | undefined {
  if (peer?.signal?.aborted) return 401;
  if (peer?.principal) return peer.principal.kind === 'owner' ? undefined : 403;
  if (connection.requestRejection) return connection.requestRejection(request);
  const hasLogin = 'authenticatedUrl' in connection || ctx.get('profileContext');
  return !hasLogin && isFromOwnPage(request) ? undefined : 403;
}
