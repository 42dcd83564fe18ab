// Rows for the host's tests, and what their servers saw.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stdioRow } from './cli.mjs';
import { serverScript } from './host-server.mjs';
import { scratch } from './paths.mjs';

export const neverRetry = { reconnect: { enabled: false } };

/** A stdio server that can be broken and mended. All of them have the same command line. */
export function stdioServer(name, { env, ...config } = {}) {
  const folder = scratch();
  const files = { JOURNAL: join(folder, 'journal'), BROKEN: join(folder, 'broken') };
  const journal = () =>
    existsSync(files.JOURNAL) ? readFileSync(files.JOURNAL, 'utf8').trim().split('\n') : [];
  const pids = () => journal().flatMap((line) => /^start (\d+)/.exec(line)?.[1] ?? []);
  return {
    row: stdioRow(name, process.execPath, [serverScript], { env: { ...files, ...env }, ...config }),
    journal,
    starts: () => pids().length,
    kill: () => process.kill(Number(pids().at(-1)), 'SIGKILL'),
    break: (stderr = 'broken') => writeFileSync(files.BROKEN, stderr),
    mend: () => rmSync(files.BROKEN),
  };
}
