// The licences of the packages that went into a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A comment with the text of each. `metafile` is esbuild's. */
export function licenceComment(metafile) {
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const folders = files.map((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0]);
  const texts = [...new Set(folders)].filter(Boolean).map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return { name, text: file ? readFileSync(join(folder, file), 'utf8').trim() : license };
  });
  const sections = [...Map.groupBy(texts, ({ text }) => text)].map(
    ([text, packages]) => `${packages.map(({ name }) => name).join(', ')}:\n\n${text}`,
  );
  return `/*! Bundled packages\n\n${sections.join('\n\n').replaceAll('*/', '* /')}\n*/\n`;
}
