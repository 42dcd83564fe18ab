// Leaves the plugin in the folder that is named.
import { build } from 'esbuild';

const [folder] = process.argv.slice(2);
await build({
  entryPoints: ['adapters/host/plugin/index.ts'],
  outfile: `${folder}/index.js`,
  bundle: true,
  platform: 'node',
  format: 'esm',
  logLevel: 'warning',
});
