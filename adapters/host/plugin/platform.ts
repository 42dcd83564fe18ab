// Whether this machine can run the program that the package carries.
import { readFileSync } from 'node:fs';

const oldestGlibc = '2.34';

/** Its message names the machine. */
export class Unsupported extends Error {}

/** Before a start, since the system would hand a foreign program to the shell as a script. */
export function checkProcessor(): void {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  // Only the tarball names a processor: an install from git was built here.
  const { os, cpu = [process.arch] } = JSON.parse(manifest) as { os: string[]; cpu?: string[] };
  if (!os.includes(process.platform) || !cpu.includes(process.arch)) {
    throw new Unsupported(`${process.platform} ${process.arch} ≠ ${os} ${cpu}`);
  }
}

/** After a start has failed, since asking takes time. */
export function checkLibc(): void {
  const settings = process.report as { excludeNetwork?: boolean };
  const { excludeNetwork } = settings;
  // Otherwise the report looks up the name of every socket's peer.
  settings.excludeNetwork = true;
  const report = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  settings.excludeNetwork = excludeNetwork;
  const glibc = report.header.glibcVersionRuntime;
  if (!glibc) throw new Unsupported('libc ≠ glibc');
  if (glibc.localeCompare(oldestGlibc, 'en', { numeric: true }) < 0) {
    throw new Unsupported(`glibc ${glibc} < ${oldestGlibc}`);
  }
}
