// Who may use the page's routes. dsh puts no check in front of a plugin's own route.
import type { IncomingMessage } from 'node:http';
import type { Connection } from './host.ts';

const loopback = /^(localhost|\[::1\]|127(\.\d+){3})$/;

/** As for dsh's own settings, which `trustedHosts` does not open either: this page starts programs. */
function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const { host, origin, 'sec-fetch-site': site = 'none' } = headers;
  const asked = URL.parse(`http://${host ?? ''}`);
  if (!asked || !loopback.test(asked.hostname)) return false;
  if (site !== 'same-origin' && site !== 'none') return false;
  return origin === undefined || URL.parse(origin)?.host === asked.host;
}

/** The status with which to refuse a request, if any. A dsh that has a login judges for itself. */
export function rejectionOf(connection: Connection, request: IncomingMessage): number | undefined {
  if (connection.requestRejection) return connection.requestRejection(request);
  return isFromOwnPage(request) ? undefined : 403;
}
