// How long the extension takes to activate, by the editor's own clock, in a project with Tackle installed.
import { setTimeout as sleep } from 'node:timers/promises';
import { packageVsix } from '../../scripts/lib/vsix.js';
import { SAMPLE_FILES } from '../../scripts/lib/sample.js';
import { installed } from '../support/installed.js';
import { Workbench } from '../support/workbench.js';

const TARGET_MS = 100;
const WINDOWS = 21;

await packageVsix();
const workbench = await Workbench.open(await installed(SAMPLE_FILES));
const { page } = workbench;
const times = [];
try {
  for (let round = 0; round < WINDOWS; round++) {
    if (round > 0) await page.reload();
    await workbench.statusItem.waitFor({ timeout: 60_000 });
    await sleep(1000);
    await workbench.runCommand('Developer: Show Running Extensions');
    const row = page.locator('.runtime-extensions-editor .extension').filter({ hasText: 'Tackle' });
    times.push(Number(/(\d+)ms/.exec(await row.locator('.activation-time').innerText())[1]));
    await workbench.runCommand('View: Close All Editors');
  }
} finally {
  await workbench.close();
}

const sorted = times.toSorted((a, b) => a - b);
const median = sorted[WINDOWS >> 1];
console.log(`\nLoading the extension's code and calling activate (${WINDOWS} windows):`);
console.table({ activation: { 'median ms': median, fastest: sorted[0], slowest: sorted.at(-1) } });
console.log(`At the median, the target of ${TARGET_MS} ms is ${median <= TARGET_MS ? 'met' : 'MISSED'}.`);
