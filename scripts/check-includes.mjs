// Checks that the includes of the C++ files that are named point one way.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Each may include itself and those before it. */
const layers = ['messages', 'platform', 'config', 'actors', 'adapters'];

const linuxHeaders = /^(linux\/|sys\/(epoll|\w*fd|inotify|prctl|syscall|xattr)\.h)/;

/** The folder of the actor that a path belongs to, if any. */
const actorOf = (path) => /^actors\/([^/]+)\//.exec(path)?.[1];

function faultOf(file, included) {
  const [from, to] = [file, included].map((path) => path.split('/')[0]);
  if (to === 'tests' || layers.indexOf(to) > layers.indexOf(from)) {
    return `${from}/ may not include ${to}/`;
  }
  if (from !== 'platform' && linuxHeaders.test(included)) {
    return 'what only Linux has belongs in platform/';
  }
  // The supervisor starts the actors, so it alone knows them all.
  const isForeign = actorOf(included) && actorOf(included) !== actorOf(file);
  if (from === 'actors' && isForeign && file !== 'actors/supervisor.cpp') {
    return 'actors know each other only through messages/';
  }
  return undefined;
}

for (const file of process.argv.slice(2)) {
  if (!layers.includes(file.split('/')[0])) continue;
  for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
    const path = /^\s*#\s*include\s*["<](.+?)[">]/.exec(line)?.[1];
    const fault =
      path && faultOf(file, posix.join(path.startsWith('.') ? posix.dirname(file) : '', path));
    if (fault) {
      console.error(`${file}:${index + 1}: ${path}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
