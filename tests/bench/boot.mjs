// What the plugin costs dsh: its boot, its child at rest, and how soon a change reaches a watcher.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { patchFileOf, patchText } from '../support/cli.mjs';
import { routesOf } from '../support/host-routes.mjs';
import { stdioServer } from '../support/host-rows.mjs';
import { childrenOf, dsh, hostEnv, installedHome, startHost } from '../support/host.mjs';
import { wakeUps } from '../support/monitor.mjs';
import { figure, median, printTable } from './measure.mjs';

const rounds = 21;
/** The child still wakes a few times in the 20 s after its start or a request. */
const settleMs = 30_000;
const restMs = 20_000;
const workbenchOf = (pid) => childrenOf(pid, 'mcp-workbench embed');
const readProcess = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');

function cpuMs(pid, threads = readdirSync(`/proc/${pid}/task`)) {
  const nanoseconds = threads.map((id) => parseInt(readProcess(pid, `task/${id}/schedstat`)));
  return nanoseconds.reduce((sum, each) => sum + each) / 1e6;
}

function homeWith(rows, hasPlugin) {
  const home = installedHome();
  writeFileSync(patchFileOf(home), patchText(rows));
  const bundles = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app'];
  const manifest = JSON.stringify({ dsh: { profile: { bundles } } });
  if (!hasPlugin) writeFileSync(join(home, 'profiles/web/package.json'), manifest);
  return home;
}

/** Until dsh prints its URL: wall time, its main thread's CPU, and all CPU with the child's. */
async function bootOnce(home) {
  const start = performance.now();
  const host = spawn(process.execPath, [dsh, 'web', '--no-open', '--port', '0'], {
    cwd: home,
    env: hostEnv(home),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(host, 'exit');
  for await (const line of createInterface({ input: host.stdout }))
    if (line.includes('http://')) break;
  host.kill('SIGSTOP');
  const [wall, main, own] = [
    performance.now() - start,
    cpuMs(host.pid, [host.pid]),
    cpuMs(host.pid),
  ];
  const all = workbenchOf(host.pid).reduce((sum, child) => sum + cpuMs(child), own);
  host.kill('SIGKILL');
  await exited;
  return [wall, main, all];
}

async function compareBoots(rows) {
  const homes = [homeWith(rows, false), homeWith(rows, true)];
  const pairs = [];
  for (let round = 0; round <= rounds; round++) {
    const pair = [];
    for (const index of round % 2 ? [0, 1] : [1, 0]) pair[index] = await bootOnce(homes[index]);
    if (round > 0) pairs.push(pair);
  }
  const columns = [0, 1, 2];
  const medians = (index) =>
    columns.map((at) => figure(median(pairs.map((pair) => pair[index][at]))));
  const added = (at) => median(pairs.map(([bare, ours]) => (ours[at] / bare[at] - 1) * 100));
  printTable(
    [`Boot of dsh, ${rows.length} servers`, 'Wall ms', 'Main thread CPU ms', 'All CPU ms'],
    [
      ['without the plugin', ...medians(0)],
      ['with it', ...medians(1)],
      ['added, median of the pairs', ...columns.map((at) => `${added(at).toFixed(1)}%`)],
    ],
  );
}

async function atRest(rows) {
  const host = await startHost({ rows });
  await host.mcp();
  const [child] = workbenchOf(host.pid);
  async function rest(name) {
    await sleep(settleMs);
    const before = wakeUps(child);
    await sleep(restMs);
    const memory = readProcess(child, 'smaps_rollup');
    const megabytes = (key) => figure(new RegExp(`${key}: +(\\d+)`).exec(memory)[1] / 1024);
    return [name, megabytes('Rss'), megabytes('Pss'), wakeUps(child) - before];
  }
  const unwatched = await rest('no page open');
  const stream = await routesOf(host).watch();
  printTable(
    [
      `The child at rest, ${rows.length} servers`,
      'RSS MB',
      'PSS MB',
      `Wake-ups in ${restMs / 1000} s`,
    ],
    [unwatched, await rest('a page open')],
  );
  stream.close();
  await host.stop();
}

/** From killing a server to the update on `/mcp-workbench/events`. */
async function pushDelays(host, frail) {
  const lines = createInterface({ input: await routesOf(host).open('events') }).on(
    'error',
    () => {},
  );
  const shown = async (status) => {
    const pattern = new RegExp(`"name":"frail".*?"status":"${status}"`);
    const { promise, resolve } = Promise.withResolvers();
    const look = (line) => pattern.test(line) && resolve();
    lines.on('line', look);
    await promise;
    lines.off('line', look);
  };
  await shown('connected');
  const delays = [];
  for (let round = 0; round < 11; round++) {
    await sleep(1000);
    const start = performance.now();
    frail.kill();
    await shown('waiting');
    delays.push(performance.now() - start);
    await shown('connected');
  }
  return [median(delays), Math.max(...delays)];
}

/** In the CPU time of dsh's main thread, which is where a call's time goes. */
async function callTimes(host) {
  const samples = { '/mcp s0 call echo {}': [], '/bare-call': [] };
  for (let round = 0; round < 15; round++) {
    for (const [line, times] of Object.entries(samples)) {
      const start = cpuMs(host.pid, [host.pid]);
      const { text } = await host.command(line);
      // On a slow machine the server can close an idle connection just as dsh takes it up again.
      if (text.includes('Echo: hi')) times.push(cpuMs(host.pid, [host.pid]) - start);
      else if (!text.includes('fetch failed')) throw new Error(`${line} showed ${text}`);
    }
  }
  return Object.values(samples).map((times) => median(times));
}

async function underLoad(rows) {
  const frail = stdioServer('frail', { reconnect: { initialDelayMs: 200, maxDelayMs: 200 } });
  const plugins = [{ id: 'bare-call', name: join(import.meta.dirname, 'bare-call.mjs') }];
  const host = await startHost({ rows: [...rows, frail.row], plugins });
  const figures = [...(await callTimes(host)), ...(await pushDelays(host, frail))];
  await host.stop();
  return figures.map(figure);
}

export async function boot(fleetRows) {
  await compareBoots(fleetRows(20));
  await atRest(fleetRows(20));
  const columns = [await underLoad(fleetRows(19)), await underLoad(fleetRows(999))];
  const names = [
    "`/mcp SERVER call`, dsh's CPU",
    'the same call by a plugin that does nothing else',
    "a server's crash reaches the page's stream, median",
    'the same, worst of 11',
  ];
  printTable(
    ['In dsh, ms', '20 servers', '1000 servers'],
    names.map((name, index) => [name, ...columns.map((column) => column[index])]),
  );
}
