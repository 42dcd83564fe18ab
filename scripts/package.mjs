// Leaves the tarball in dist/, from a finished build.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { layOut } from './lay-out.mjs';

const folder = resolve('build/package');
rmSync(folder, { recursive: true, force: true });
layOut(folder);
for (const file of readdirSync('.')) {
  if (/^(README.*\.md|LICENSE|docs|cordis\.patch\.yml)$/.test(file))
    cpSync(file, join(folder, file), { recursive: true });
}

// It is built already, and for this processor only.
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const built = { ...manifest, cpu: [process.arch], scripts: undefined, devDependencies: undefined };
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(built, null, 2)}\n`);

mkdirSync('dist', { recursive: true });
execFileSync('npm', ['pack', '--silent', '--pack-destination', resolve('dist')], {
  cwd: folder,
  stdio: 'inherit',
});
