// The processor time of the extension's processes while nothing happens, with and without the focus. Linux only.
import { setTimeout as sleep } from 'node:timers/promises';
import { packageVsix, VSIX } from '../../scripts/lib/vsix.js';
import { cpuMsOf, megabytesOf, pidsOf } from '../support/extension-processes.js';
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

const workbench = await Workbench.open(sandbox, { vsix });
const rows = {};
try {
  await workbench.statusItem.waitFor({ timeout: 60_000 });
  // Until the start's compiling and collecting of garbage is over.
  await sleep(30_000);
  for (const isFocused of [true, false]) {
    await workbench.setFocused(isFocused);
    await sleep(1000);
    const before = cpuMsOf(sandbox);
    await sleep(SECONDS * 1000);
    rows[isFocused ? 'focused' : 'unfocused'] = {
      'ms a second': +((cpuMsOf(sandbox) - before) / SECONDS).toFixed(1),
      processes: pidsOf(sandbox).length,
      MB: Math.round(megabytesOf(sandbox)),
    };
  }
} finally {
  await workbench.close();
}
console.log(`\nThe extension host and the language server, idle for ${SECONDS} s with ${SKILLS} skills:`);
console.table(rows);
