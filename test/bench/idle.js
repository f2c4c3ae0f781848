// The processor time of the extension's processes while nothing happens, with and without the focus. Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageVsix, VSIX } from '../../scripts/lib/vsix.js';
import { installed } from '../support/installed.js';
import { Workbench } from '../support/workbench.js';

const SKILLS = 200;
const SECONDS = 20;
/** `VSIX` names another build to measure. */
const vsix = process.env.VSIX ?? (await packageVsix(), VSIX);

const sandbox = await installed(
  Object.fromEntries(
    Array.from({ length: SKILLS }, (_, index) => [
      `.claude/skills/s${index}/SKILL.md`,
      `---\nname: s${index}\ndescription: Does job ${index}.\n---\nDo it.\n`,
    ]),
  ),
);

function procFile(path) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
const pids = () =>
  readdirSync('/proc').filter(
    (pid) =>
      /extensionHost|dist\/server\.cjs/.test(procFile(`${pid}/cmdline`)) &&
      procFile(`${pid}/environ`).includes(`HOME=${sandbox.home}\0`),
  );
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const cpuMs = () =>
  sum(
    pids().flatMap((pid) =>
      readdirSync(`/proc/${pid}/task`).map((id) => parseInt(procFile(`${pid}/task/${id}/schedstat`)) / 1e6),
    ),
  );
const megabytes = () => sum(pids().map((pid) => /VmRSS:\s*(\d+)/.exec(procFile(`${pid}/status`))[1] / 1024));

const workbench = await Workbench.open(sandbox, { vsix });
const rows = {};
try {
  await workbench.statusItem.waitFor({ timeout: 60_000 });
  // Until the start's compiling and collecting of garbage is over.
  await sleep(30_000);
  for (const isFocused of [true, false]) {
    await workbench.setFocused(isFocused);
    await sleep(1000);
    const before = cpuMs();
    await sleep(SECONDS * 1000);
    rows[isFocused ? 'focused' : 'unfocused'] = {
      'ms a second': +((cpuMs() - before) / SECONDS).toFixed(1),
      processes: pids().length,
      MB: Math.round(megabytes()),
    };
  }
} finally {
  await workbench.close();
}
console.log(`\nThe extension host and the language server, idle for ${SECONDS} s with ${SKILLS} skills:`);
console.table(rows);
