// Replays a long log, beside a Node script that only parses its lines.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { httpRow, makeHome, until } from '../support/cli.mjs';
import { eventsIn, logOf } from '../support/event-log.mjs';
import { startFleet, startMonitor } from '../support/monitor.mjs';
import { program, scratch } from '../support/paths.mjs';
import { figure, measure, printTable } from './measure.mjs';

const servers = 100;
const parseLines = `
  let [count, rest] = [0, ''];
  require('node:fs').createReadStream(process.argv[1], { encoding: 'utf8', highWaterMark: 1 << 20 })
    .on('data', (chunk) => {
      const lines = (rest + chunk).split('\\n');
      rest = lines.pop();
      for (const line of lines) count += JSON.parse(line).v;
    })
    .on('end', () => console.log(count));`;

/** What a real monitor logs while its servers work, and then while they fail. */
async function record() {
  const fleet = await startFleet();
  const names = Array.from({ length: servers }, (_, number) => `s${number}`);
  const home = makeHome(names.map((name) => httpRow(name, fleet.url(name))));
  const monitor = await startMonitor(home, ['--interval', '1000']);
  const allRepeat = (ok) =>
    until(
      'probes',
      () =>
        new Set(
          eventsIn(logOf(home))
            .filter((event) => event.again && event.ok === ok)
            .map(({ key }) => key),
        ).size === servers,
    );
  await allRepeat(true);
  for (const name of names) fleet.down.add(name);
  await allRepeat(false);
  await monitor.stop();
  fleet.close();
  return eventsIn(logOf(home));
}

/** `count` events in all: a probe of each server every 10 s, of which 5 in 1000 fail in a row. */
function lengthen(recorded, count) {
  const probes = Object.values(
    Object.groupBy(
      recorded.filter(({ type }) => type === 'probe'),
      ({ key }) => key,
    ),
  );
  const file = join(scratch(), 'long.jsonl');
  let lines = recorded.filter(({ type }) => type === 'checkpoint' || type === 'rows');
  for (let seq = lines.length + 1, step = 0; seq <= count; seq++, step++) {
    const round = Math.floor(step / servers);
    const [ok, changes] = [round % 1000 < 995, [0, 995].includes(round % 1000)];
    const like = probes[step % servers].find(
      (event) => event.ok === ok && !event.again === changes,
    );
    const unlisted = round > 0 && like.tools ? { tools: undefined, sameTools: true } : {};
    lines.push({ ...like, ...unlisted, seq, at: recorded.at(-1).at + step * 100 });
    if (lines.length < 10_000 && seq < count) continue;
    appendFileSync(file, lines.map((event) => `${JSON.stringify(event)}\n`).join(''));
    lines = [];
  }
  return file;
}

export async function replay() {
  const recorded = await record();
  const rows = [];
  for (const count of [100_000, 1_000_000]) {
    const log = lengthen(recorded, count);
    const [ours, node] = await measure(
      [
        { argv: [program, 'replay', log], expect: new RegExp(`events: ${count}\\)`) },
        { argv: [process.execPath, '-e', parseLines, log], expect: new RegExp(`^${count}\\n`) },
      ],
      5,
    );
    rows.push([
      count,
      ...[ours.wall, ours.memory, node.wall].map(figure),
      `${figure(node.wall / ours.wall)}x`,
    ]);
  }
  printTable(
    [
      `Events of ${servers} servers`,
      '`replay`, wall ms',
      'Peak MB',
      'Node, only parsing',
      'Node / workbench',
    ],
    rows,
  );
}
