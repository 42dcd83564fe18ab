// What `monitor` costs while it watches a fleet, and while it waits for the next probe.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { httpRow, makeHome, until } from '../support/cli.mjs';
import { sample, startMonitor, wakeUps } from '../support/monitor.mjs';
import { figure, printTable } from './measure.mjs';

const seconds = 32;

/** The kernel counts in hundredths of a second. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

const megabytes = (pid, field) =>
  new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

async function watch(origin, count, intervalMs) {
  const rows = Array.from({ length: count }, (_, number) =>
    httpRow(`s${number}`, `${origin}/s${number}`, {
      headers: { Authorization: `Bearer ${crypto.randomUUID()}` },
    }),
  );
  const running = await startMonitor(makeHome(rows), ['--interval', String(intervalMs)]);
  await until(
    'the first probes',
    () => running.lines.filter((line) => / ok +50 /.test(line)).length >= count,
  );
  return running;
}

/** `origin` is that of fleet-server.mjs, whose servers have 50 tools each. */
export async function monitor(origin) {
  // The window is longer than any deadline of a probe, so that one left ringing would show.
  const monitors = [await watch(origin, 1, 3_600_000), await watch(origin, 1000, 10_000)];
  const probes = async (running) => sample(await running.metrics(), 'mcp_monitor_probes_total');
  const counters = ({ child: { pid } }) => ({ cpu: cpuSeconds(pid), wakeUps: wakeUps(pid) });
  // A scrape is work too, so that of the idle monitor comes well before the window.
  const probesBefore = [await probes(monitors[0])];
  // The first round on the interval begins half an interval after the start.
  await sleep(5000);
  probesBefore.push(await probes(monitors[1]));
  const before = monitors.map(counters);
  await sleep(seconds * 1000);
  const after = monitors.map(counters);
  const columns = [];
  for (const [index, running] of monitors.entries()) {
    columns.push([
      (await probes(running)) - probesBefore[index],
      figure(((after[index].cpu - before[index].cpu) / seconds) * 100),
      after[index].wakeUps - before[index].wakeUps,
      ...['VmRSS', 'VmHWM'].map((field) => figure(megabytes(running.child.pid, field))),
    ]);
    await running.stop();
  }
  printTable(
    [`\`monitor\` for ${seconds} s`, '1 server, between probes', '1,000 servers every 10 s'],
    ['Probes', '% of one core', 'Wake-ups', 'MB', 'Peak MB'].map((name, index) => [
      name,
      ...columns.map((column) => column[index]),
    ]),
  );
}
