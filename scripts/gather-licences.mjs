// Writes the licences of all that the product carries inside it to one file.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const [page, output] = process.argv.slice(2);
const read = (file) => readFileSync(file, 'utf8').trim();

/** Debian's copyright file without its lists of files, which for Boost take 2 MB. */
function licenceOf(name) {
  const file = `/usr/share/doc/${name}/copyright`;
  if (!existsSync(file)) {
    console.warn(`${file} is missing, so this build lacks that licence. Do not pass it on.`);
    return 'The licence text was not found.';
  }
  const paragraphs = read(file)
    .replaceAll(/^Files(-Excluded)?:.*\n( .*\n)*/gm, '')
    .split(/\n{2,}/);
  return [...new Set(paragraphs)].join('\n\n');
}

const carried = read('cmake/libraries.txt').match(/^[a-z]\S+(?= .* carried$)/gm);
const native = [...Map.groupBy(carried, licenceOf)].map(([text, names]) => [
  names.join(', '),
  text,
]);
// The bundler has put those of the page's libraries at the end of its script.
const [, scripted] = /^\/\*! Bundled packages\n\n([^]*)\n\*\/$/m.exec(read(page));

const sections = [...native, ['the page', scripted]].map(
  ([title, text]) => `\n==== ${title} ====\n\n${text}\n`,
);
writeFileSync(
  output,
  `dsh-mcp-workbench contains code from these libraries.\n${sections.join('')}`,
);
