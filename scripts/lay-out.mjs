// The built files of the npm package. Run from the root of the checkout.
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** Puts the program, the plugin, the licences and the completion into `folder`. */
export function layOut(folder) {
  // A checkout has stand-ins there, which pnpm may have linked to its store.
  rmSync(join(folder, 'lib'), { recursive: true, force: true });
  const options = { stdio: ['ignore', 'ignore', 'inherit'] };
  const install = ['--install', 'build', '--component', 'program', '--strip', '--prefix', folder];
  execFileSync('cmake', install, options);
  execFileSync(process.execPath, ['scripts/bundle-plugin.mjs', join(folder, 'lib')], options);
  copyFileSync('build/THIRD-PARTY-LICENSES', join(folder, 'lib/THIRD-PARTY-LICENSES'));
  copyFileSync('adapters/cli/completion.bash', join(folder, 'lib/completion.bash'));
}
