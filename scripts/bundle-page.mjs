// Leaves the stand-alone page in the folder that is named.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';

const [folder] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
copyFileSync('adapters/panel/page/index.html', `${folder}/index.html`);
for (const name of ['page.js', 'page.css']) writeFileSync(`${folder}/${name}`, '');
