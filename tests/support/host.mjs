// The real dsh on a scratch home, with the packed plugin installed.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { patchText, until } from './cli.mjs';
import { modules, root, scratch } from './paths.mjs';

const { name, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
export const tarball = join(root, `dist/${name}-${version}.tgz`);
export const dsh = join(modules, '@deepseek-ai/dsh/lib/bin.js');

/** The environment in which dsh uses `home` and nothing of the user's. */
export const hostEnv = (home, env) => ({
  ...process.env,
  PATH: [dirname(process.execPath), join(modules, '.bin'), process.env.PATH].join(delimiter),
  DSH_HOME: home,
  DSH_TELEMETRY_DISABLED: '1',
  ...env,
});

let unpacked;

/** A home as `dsh plugin --profile web add` leaves it, made without the seconds that takes. */
export function installedHome() {
  if (!unpacked) {
    unpacked = scratch();
    execFileSync('tar', ['-xzf', tarball, '-C', unpacked, '--strip-components=1']);
  }
  const home = scratch();
  const profile = join(home, 'profiles/web');
  mkdirSync(profile, { recursive: true });
  cpSync(unpacked, join(profile, 'node_modules', name), { recursive: true });
  const bundles = ['@deepseek-ai/dsh-base', '@deepseek-ai/dsh-web-app', name];
  const manifest = { dependencies: { [name]: version }, dsh: { profile: { bundles } } };
  writeFileSync(join(profile, 'package.json'), JSON.stringify(manifest));
  return home;
}

/** A loopback port on which nothing listens. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The row of a plugin in tests/support/plugins. */
export const fixturePlugin = (id, config) => ({
  id: `fixture-${id}`,
  name: join(import.meta.dirname, `plugins/${id}.mjs`),
  config,
});

function readProcess(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Whether a process is still running. One that has ended and awaits its parent is not. */
export const isRunning = (pid) => /^State:\s+[^Z\s]/m.test(readProcess(pid, 'status'));

/** The ids of the running children of `pid` whose command line holds `text`. */
export const childrenOf = (pid, text = '') =>
  readdirSync('/proc')
    .map(Number)
    .filter((other) => other && readProcess(other, 'status').includes(`PPid:\t${pid}\n`))
    .filter((child) => readProcess(child, 'cmdline').replaceAll('\0', ' ').includes(text))
    .filter(isRunning);

function profileText({ patch, rows = [], plugins = [], settings, overrides = [] }) {
  const own = settings ? [{ id: 'mcp-workbench', config: settings }] : [];
  return patch ?? patchText([...plugins, ...rows], [...own, ...overrides]);
}

/**
 * Boots dsh. The profile is `patch` (text), or else `rows`, `plugins` (more rows), the workbench's
 * `settings` and `overrides`. `env`, `args` (before dsh's own) and `home` are optional.
 */
export async function startHost({ home = installedHome(), env, args = [], ...profile } = {}) {
  const patchFile = join(home, 'profiles/web/cordis.patch.yml');
  writeFileSync(patchFile, profileText(profile));
  const child = spawn(process.execPath, [dsh, 'web', ...args, '--no-open', '--port', '0'], {
    cwd: home,
    env: hostEnv(home, env),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  const abandon = () => child.kill();
  process.once('exit', abandon);
  child.once('exit', () => process.off('exit', abandon));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));

  const url = await until(
    'dsh to print its URL',
    () => {
      if (child.exitCode !== null) throw new Error(`dsh ended during its boot:\n${output}`);
      return /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output)?.[0];
    },
    120_000,
  );

  async function rpc(method, payload, signal) {
    const response = await fetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload }),
      signal,
    });
    const { result } = await response.json();
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`);
    return result.value;
  }

  const sessionId = `session-${crypto.randomUUID()}`;
  await rpc('session.create', { cwd: home, sessionId });

  /** Runs a slash command. Gives `{kind, text}`, or undefined when there is no such command. */
  async function command(line, signal) {
    const payload = { args: { agentId: sessionId, line, images: [] } };
    return (await rpc('commands/execute', payload, signal))?.result;
  }

  /** The text that `/mcp <line>` shows. */
  const mcp = async (line = '') => (await command(`/mcp ${line}`))?.text;

  /** dsh misses a write that closely follows another, so a long wait touches the file again. */
  function untilApplied(what, check) {
    let polls = 0;
    return until(what, () => {
      if (++polls % 40 === 0) utimesSync(patchFile, new Date(), new Date());
      return check();
    });
  }

  return {
    until: untilApplied,
    url,
    home,
    sessionId,
    pid: child.pid,
    exited,
    rpc,
    command,
    mcp,
    output: () => output,

    /** Repeats `/mcp <line>` until its text matches, and gives that text. */
    async untilShown(line, pattern) {
      let text;
      await untilApplied(pattern, async () => pattern.test((text = await mcp(line)))).catch(
        (error) => {
          throw new Error(`${error.message}\n/mcp ${line} last showed:\n${text}`);
        },
      );
      return text;
    },

    /** Rewrites the profile with these changes, for dsh to reload. */
    reload(changes) {
      writeFileSync(`${patchFile}.new`, profileText(Object.assign(profile, changes)));
      renameSync(`${patchFile}.new`, patchFile);
    },

    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}
