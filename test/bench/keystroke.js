// How long the language server takes from a keystroke to its diagnostics, among 1,000 skills.
import { setTimeout as sleep } from 'node:timers/promises';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';

const TARGET_MS = 50;
const KEYSTROKES = 100;
const TYPING_PAUSE_MS = 100;

const pathOf = (index) => `.claude/skills/skill-${index}/SKILL.md`;
const skill = (index, more = '') =>
  `---\nname: skill-${index}\ndescription: Does job ${index} when asked${more}.\nallowed-tools: Read, Grep\n---\n${'A line of instructions.\n'.repeat(150)}`;

const results = {};
for (const amount of [10, 1000]) {
  const sandbox = new Sandbox(
    Object.fromEntries(Array.from({ length: amount }, (_, index) => [pathOf(index), skill(index)])),
  );
  const server = await LanguageServer.start(sandbox);
  await server.type(pathOf(0));
  await sleep(2000);
  const times = [];
  for (let typed = 1; typed <= KEYSTROKES; typed++, await sleep(TYPING_PAUSE_MS)) {
    const started = performance.now();
    await server.type(pathOf(0), skill(0, 'x'.repeat(typed)));
    times.push(performance.now() - started);
  }
  server.stop();
  const percentile = (share) =>
    +times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(1);
  results[`${amount} skills`] = {
    'median ms': percentile(0.5),
    '95th percentile': percentile(0.95),
    slowest: percentile(1),
  };
}
console.log(`\nFrom a keystroke to its diagnostics (${KEYSTROKES} keystrokes):`);
console.table(results);
console.log(
  `At the 95th percentile, the target of ${TARGET_MS} ms is ${results['1000 skills']['95th percentile'] <= TARGET_MS ? 'met' : 'MISSED'}.`,
);
