// How long the timeline takes to open a session of 100,000 steps, and to show one more, in the real editor.
import assert from 'node:assert/strict';
import { appendFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageVsix } from '../../scripts/lib/vsix.js';
import { logOf, longSession } from '../support/entries.js';
import { Sandbox } from '../support/sandbox.js';
import { Workbench } from '../support/workbench.js';

const TARGETS_MS = { open: 1000, step: 200 };
const [OPENINGS, NEW_STEPS] = [5, 20];

/** Runs in every frame, and notes when each text of a row or of the totals was first painted. The test driver's own delays stay out of it. */
function noteRows() {
  const { document, location, requestAnimationFrame } = globalThis;
  const seen = (globalThis.seen = {});
  document.addEventListener('click', () => (seen.click = Date.now()), true);
  // The editor rewrites the page's own frame, so this looks on from the frame around it.
  const look = () => {
    const page = document.getElementById('active-frame')?.contentDocument;
    const texts = [...(page?.querySelectorAll('.step code, .totals span') ?? [])].map(
      (each) => each.textContent,
    );
    // A task that is queued in a frame's callback runs once that frame is painted.
    setTimeout(() => texts.forEach((text) => (seen[text] ??= Date.now())));
    requestAnimationFrame(look);
  };
  if (location.pathname.includes('/webview/')) look();
}

await packageVsix();
const sandbox = new Sandbox({ '.tackle/state/.gitignore': '*\n' });
const workbench = await Workbench.open(sandbox, { initScript: noteRows });
const { page, timeline } = workbench;

async function paintedAt(text) {
  await timeline.getByText(text, { exact: true }).first().waitFor();
  await sleep(300);
  const around = page.frameLocator('iframe.webview.ready').locator('body');
  const time = await around.evaluate((_, name) => globalThis.seen[name], text);
  assert.ok(time, `"${text}" was not seen being painted.`);
  return time;
}

const results = {};
const record = (name, times) => {
  const sorted = times.toSorted((a, b) => a - b);
  results[name] = { 'median ms': sorted[sorted.length >> 1], fastest: sorted[0], slowest: sorted.at(-1) };
};
try {
  await workbench.showTackle();
  for (const amount of [10, 100_000]) {
    const log = logOf('long');
    sandbox.write({ [log]: longSession(0, amount) });
    const size = `${amount} steps (${Math.round(statSync(sandbox.path(log)).size / 1024 ** 2)} MB)`;
    const [lastRows, wholes] = [[], []];
    for (let round = 0; round < OPENINGS; round++) {
      await workbench.runCommand('View: Close All Editors');
      await sleep(1500);
      await workbench.runCommand('Tackle: Open Timeline');
      await sleep(3000);
      const clickedAt = await page.evaluate(() => globalThis.seen.click);
      wholes.push((await paintedAt(`${amount.toLocaleString('en')} calls`)) - clickedAt);
      lastRows.push((await paintedAt(`step ${amount - 1}`)) - clickedAt);
    }
    record(`${size}: the latest rows`, lastRows);
    record(`${size}: all rows and totals`, wholes);
    const delays = [];
    for (let index = amount; index < amount + NEW_STEPS; index++) {
      const writtenAt = Date.now();
      appendFileSync(sandbox.path(log), longSession(index, index + 1));
      await sleep(250);
      delays.push((await paintedAt(`step ${index}`)) - writtenAt);
    }
    record(`${size}: a new step`, delays);
  }
} finally {
  await workbench.close();
}

console.log('\nFrom the click on Open Timeline, or the write to the log, until it is painted:');
console.table(results);
const [latest, whole, step] = Object.values(results).slice(-3);
const verdict = (ms, target) => `the target of ${target} ms is ${ms <= target ? 'met' : 'MISSED'}`;
console.log(`The latest rows, at the median: ${verdict(latest['median ms'], TARGETS_MS.open)}.`);
console.log(`All rows and totals, at the median: ${verdict(whole['median ms'], TARGETS_MS.open)}.`);
console.log(`A new step, at the slowest: ${verdict(step.slowest, TARGETS_MS.step)}.`);
