// Prints the tables of docs/performance.md. Arguments name the benchmarks to run; none runs all.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { httpRow, js, patchFileOf, patchText } from '../support/cli.mjs';
import { installedHome, startHost } from '../support/host.mjs';
import { program } from '../support/paths.mjs';
import { startEverythingHttp } from '../support/servers.mjs';
import { boot } from './boot.mjs';
import { compare, figure, measure, median, printTable } from './measure.mjs';
import { monitor } from './monitor.mjs';
import { page } from './page.mjs';
import { replay } from './replay.mjs';

const sizes = [1, 100, 1000];
const plural = (count) => `${count} server${count === 1 ? '' : 's'}`;
const here = (file) => join(import.meta.dirname, file);

const fleet = spawn(process.execPath, [here('fleet-server.mjs')]);
process.on('exit', () => fleet.kill());
const origin = String(await once(fleet.stdout, 'data')).trim();

const fleetRows = (count, more) =>
  Array.from({ length: count }, (_, number) =>
    httpRow(`s${number}`, `${origin}/s${number}`, {
      headers: { Authorization: `Bearer ${crypto.randomUUID()}` },
      ...more,
    }),
  );

// A home in which dsh has booted, so that every run reads the real bundles too.
const home = installedHome();
await (await startHost({ home })).stop();

/** Gives a function that makes a command line for a profile with these rows. */
function profileWith(rows) {
  const patch = join(home, `${crypto.randomUUID()}.yml`);
  writeFileSync(patch, patchText(rows));
  return (expect, ...args) => ({
    argv: [program, '--home', home, '--patch', patch, ...args],
    expect,
  });
}

/** Runs a peer's script with Node directly, as its launcher would. */
function peer(name, expect, ...args) {
  const manifest = here(`node_modules/${name}/package.json`);
  const [script] = Object.values(JSON.parse(readFileSync(manifest, 'utf8')).bin);
  return { argv: [process.execPath, join(dirname(manifest), script), ...args], expect };
}

const benchmarks = {
  boot: () => boot(fleetRows),
  monitor: () => monitor(origin),
  page: () => page(origin),
  replay,

  async verbs() {
    const verbs = {
      status: [/s0 +enabled/, 'status'],
      'status --json': [/"name":"s0"/, 'status', '--json'],
      health: [/s0 +ok +50/, 'health'],
      tools: [/mcp__s0__echo/, 'tools'],
      'tools SERVER': [/mcp__s0__echo/, 'tools', 's0'],
      call: [/Echo: hi/, 'call', 's0', 'echo', '{"message":"hi"}'],
      resources: [/demo:\/\/echo/, 'resources', 's0'],
      prompts: [/- echo/, 'prompts', 's0'],
    };
    const profiles = sizes.map((count) => profileWith(fleetRows(count)));
    const rows = [];
    const time = async (name, makers, words) => {
      const results = await measure(
        makers.map((command) => command(...words)),
        5,
      );
      rows.push([name, ...results.map(({ wall }) => figure(wall))]);
    };
    for (const [name, words] of Object.entries(verbs)) await time(`\`${name}\``, profiles, words);
    const headers = { Authorization: js('`Bearer ${process.pid}`') };
    const evaluated = sizes.map((count) => profileWith(fleetRows(count, { headers })));
    await time('`call` on a row with `!!js`', evaluated, verbs.call);
    printTable(['Command line, wall ms', ...sizes.map((count) => plural(count))], rows);
  },

  async writes() {
    const columns = [];
    const names = [
      'status',
      'add',
      'edit',
      'disable',
      'undo',
      'lint',
      'import --dry-run',
      'export',
    ];
    for (const count of sizes) {
      const rows = fleetRows(count);
      const file = join(home, 'client.json');
      const servers = rows.map(({ config }, number) => [
        `new${number}`,
        { url: config.url, headers: config.headers },
      ]);
      writeFileSync(file, JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
      writeFileSync(patchFileOf(home), patchText(rows));
      // Writes keep 120 ms apart for dsh's watcher. That wait is not what is timed.
      const before = () => utimesSync(patchFileOf(home), 0, 0);
      const run = (expect, ...args) => ({
        argv: [program, '--home', home, ...args],
        expect,
        before,
      });
      const writing = (...args) => run(/Written and verified/, ...args, '--yes');
      const [status, add, edit, disable, undo, , , ...rest] = await measure(
        [
          run(/s0 +enabled/, 'status'),
          writing('add', 'new', '--url', origin),
          writing('edit', 's0', '--header', 'X-New: 1'),
          writing('disable', 's0'),
          writing('undo'),
          writing('undo'),
          writing('undo'),
          run(/dsh will start/, 'lint'),
          run(/Dry run/, 'import', file, '--dry-run'),
          run(/"s0"/, 'export'),
        ],
        5,
      );
      columns.push([status, add, edit, disable, undo, ...rest].map(({ wall }) => figure(wall)));
    }
    writeFileSync(patchFileOf(home), '[]\n');
    printTable(
      ['Files, wall ms', ...sizes.map((count) => plural(count))],
      names.map((name, index) => [`\`${name}\``, ...columns.map((column) => column[index])]),
    );
  },

  async peers() {
    const { url, stop } = await startEverythingHttp();
    const ours = profileWith([httpRow('everything', url)]);
    const inspector = (expect, ...args) =>
      peer('@modelcontextprotocol/inspector', expect, '--cli', url, '--method', ...args);
    const mcporter = (expect, verb, ...args) =>
      peer('mcporter', expect, verb, '--http-url', url, '--allow-http', '--no-oauth', ...args);
    const [echoed, message] = [/Echo: hi/, '{"message":"hi"}'];
    const calls = {
      workbench: ours(echoed, 'call', 'everything', 'echo', message),
      mcporter: mcporter(echoed, 'call', '--tool', 'echo', '--args', message),
      Inspector: inspector(echoed, 'tools/call', '--tool-name', 'echo', '--tool-arg', 'message=hi'),
    };
    await compare('One HTTP `call`', calls, 11);
    const listings = {
      workbench: ours(/get-sum/, 'tools', 'everything'),
      mcporter: mcporter(/get-sum/, 'list'),
      Inspector: inspector(/get-sum/, 'tools/list'),
    };
    await compare('One HTTP `tools`', listings, 7);
    await stop();
  },

  async health() {
    const official = [process.execPath, here('official-health.mjs'), origin, '200'];
    const contenders = {
      workbench: profileWith(fleetRows(200))(/(s\d+ +ok +50 .*\n){200}/, 'health'),
      'official client': { argv: official, expect: /(s\d+ ok 50\n){200}/ },
    };
    await compare('`health`, 200 HTTP servers of 50 tools', contenders, 7);
    const rows = fleetRows(200).map((row, number) =>
      number % 10 === 0 ? httpRow(`s${number}`, `${origin}/hung/${number}`) : row,
    );
    const command = profileWith(rows)(/(\[timeout\][^]*?){20}/, 'health', '--timeout', '2000');
    const [{ wall }] = await measure([command], 1);
    console.log(`With 20 of them hung and a timeout of 2000 ms: ${figure(wall)} ms.\n`);
  },

  async host() {
    const lines = {
      '': /50 tools/,
      s0: /connected/,
      's0 tools': /mcp__s0__echo/,
      's0 health': /50 tools/,
      's0 call echo {}': /Echo: hi/,
    };
    const columns = [];
    for (const count of sizes) {
      const idle = { id: 'idle', name: here('idle-command.mjs') };
      const host = await startHost({ rows: fleetRows(count), plugins: [idle] });
      const commands = [
        ['/idle', /idle/],
        ...Object.entries(lines).map(([line, expect]) => [`/mcp ${line}`, expect]),
      ];
      const samples = commands.map(() => []);
      for (let round = 0; round < 15; round++) {
        for (const [index, [line, expect]] of commands.entries()) {
          const start = performance.now();
          const { text } = await host.command(line);
          samples[index].push(performance.now() - start);
          if (!expect.test(text)) throw new Error(`${line} did not show ${expect}:\n${text}`);
        }
      }
      columns.push(samples.map((times) => figure(median(times))));
      await host.stop();
    }
    const names = [
      'a command that does nothing',
      ...Object.keys(lines).map((line) =>
        `\`/mcp ${line.replace('s0', 'SERVER')}\``.replace(' `', '`'),
      ),
    ];
    printTable(
      ['In dsh, round trip ms', ...sizes.map((count) => plural(count))],
      names.map((name, index) => [name, ...columns.map((column) => column[index])]),
    );
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
if (!chosen.every((name) => name in benchmarks)) {
  throw new Error(`The benchmarks are: ${Object.keys(benchmarks).join(', ')}`);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
for (const name of chosen) await benchmarks[name]();
process.exit();
