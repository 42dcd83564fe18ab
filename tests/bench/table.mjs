// The one table that every benchmark adds its rows to.

export const figure = (value) =>
  value < 100 ? value.toFixed(1) : Math.round(value).toLocaleString('en');

const printLine = (cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeading() {
  const heading = ['Work', 'Through', 'Workbench', 'Beside it', 'Target'];
  printLine(heading);
  printLine(heading.map(() => '---'));
}

export const printGroup = (title) => printLine([`**${title}**`, '', '', '', '']);

export const printRow = (work, through, ours, beside = '', target = '') =>
  printLine([work, through, ours, beside, target]);

export const judged = (target, isMet) => `${target}: ${isMet ? 'met' : '**missed**'}`;

/** The cell for a figure that is to be at least, or at most, `bound`. */
export const atLeast = (value, bound, unit) =>
  judged(`${figure(value)}${unit}, at least ${bound}${unit}`, value >= bound);
export const atMost = (value, bound, unit) =>
  judged(`${figure(value)}${unit}, at most ${bound}${unit}`, value <= bound);
