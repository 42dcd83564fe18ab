// Times whole commands, interleaved, and prints their medians as Markdown tables.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { root, scratch } from '../support/paths.mjs';

// mcporter would otherwise import the editors' configs and connect to what they name.
const env = { PATH: process.env.PATH, HOME: scratch() };

async function runOnce({ argv, expect, before }) {
  before?.();
  const child = spawn(join(root, 'build/tests/measure'), argv, {
    cwd: env.HOME,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [stdout, stderr, figures] = await Promise.all([
    ...child.stdio.slice(1).map((stream) => text(stream)),
    once(child, 'close'),
  ]);
  if (!expect.test(stdout)) {
    throw new Error(`${argv.join(' ')} did not print ${expect}:\n${stdout.slice(-999)}${stderr}`);
  }
  return JSON.parse(figures);
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The medians of `{wall, cpu, memory}` for each `{argv, expect, before?}`, after one unmeasured round. */
export async function measure(commands, rounds) {
  const samples = commands.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, command] of commands.entries()) samples[index].push(await runOnce(command));
  }
  return samples.map(([, ...runs]) =>
    Object.fromEntries(
      ['wall', 'cpu', 'memory'].map((key) => [key, median(runs.map((run) => run[key]))]),
    ),
  );
}

export const figure = (value) => value.toFixed(value < 100 ? 1 : 0);

export function printTable(heading, rows) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  for (const cells of [heading, heading.map(() => '---'), ...rows]) line(cells);
  console.log();
}

/** Ours beside its peers, and how many times less it takes than the best of them. */
export async function compare(title, contenders, rounds) {
  const results = await measure(Object.values(contenders), rounds);
  const [ours, ...peers] = results;
  const keys = Object.keys(ours);
  const ratio = (key) => `${figure(Math.min(...peers.map((peer) => peer[key])) / ours[key])}x`;
  printTable(
    [title, 'Wall ms', 'CPU ms', 'Peak MB'],
    [
      ...Object.keys(contenders).map((name, at) => [
        name,
        ...keys.map((k) => figure(results[at][k])),
      ]),
      ['best peer / workbench', ...keys.map(ratio)],
    ],
  );
}
