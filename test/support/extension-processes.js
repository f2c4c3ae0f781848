// The processes in which the editor runs the extension for a sandbox. Linux only.
import { readdirSync, readFileSync } from 'node:fs';

export function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

export const pidsOf = (sandbox) =>
  readdirSync('/proc').filter(
    (pid) =>
      /extensionHost|dist\/server\.cjs/.test(procFile(`${pid}/cmdline`)) &&
      procFile(`${pid}/environ`).includes(`HOME=${sandbox.home}\0`),
  );

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export const cpuMsOf = (sandbox) =>
  sum(
    pidsOf(sandbox).flatMap((pid) =>
      readdirSync(`/proc/${pid}/task`).map((id) => parseInt(procFile(`${pid}/task/${id}/schedstat`)) / 1e6),
    ),
  );

export const megabytesOf = (sandbox) =>
  sum(pidsOf(sandbox).map((pid) => /VmRSS:\s*(\d+)/.exec(procFile(`${pid}/status`))[1] / 1024));
