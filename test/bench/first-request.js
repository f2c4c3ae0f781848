// How much later the real host sends a session's first request with Tackle than without.
import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { installed } from '../support/installed.js';
import { mediansInTurns } from '../support/medians.js';
import { Sandbox } from '../support/sandbox.js';
import { addTask, commitAll } from '../support/tasks.js';

const TARGET = 1.25;
const ROUNDS = Number(process.env.ROUNDS ?? 11);
const FILES = Object.fromEntries(
  Array.from({ length: 200 }, (_, index) => [`src/${index}.js`, `export function f${index}() {}\n`]),
);

async function firstRequest(sandbox, says = /./) {
  const started = performance.now();
  const [{ at, messages }] = (await runClaude(sandbox)).requests;
  assert.match(JSON.stringify(messages), says);
  return at - started;
}

const [bare, warm, changed] = [new Sandbox(FILES), await installed(FILES), await installed(FILES)];
for (const sandbox of [warm, changed]) await addTask(sandbox, 'Water the ferns');
for (const sandbox of [bare, warm, changed]) {
  commitAll(sandbox);
  sandbox.write({ 'src/0.js': 'changed\n' });
  for (let warmUp = 0; warmUp < 2; warmUp++) await firstRequest(sandbox);
}

const BRIEFED = /Water the ferns.*Main modules.*uncommitted work/;
const CASES = {
  'no hooks': () => firstRequest(bare),
  'Tackle, warm index': () => firstRequest(warm, BRIEFED),
  'Tackle, a file changed since the last start': (round) => {
    changed.write({ 'src/1.js': `export function g${round}() {}\n` });
    return firstRequest(changed, BRIEFED);
  },
};
const times = await mediansInTurns(ROUNDS, Object.values(CASES));
console.log(`\nFrom the host's start to its first request (median of ${ROUNDS} runs):`);
console.table(
  Object.fromEntries(
    Object.keys(CASES).map((name, index) => [
      name,
      { ms: Math.round(times[index]), ratio: +(times[index] / times[0]).toFixed(2) },
    ]),
  ),
);
console.log(`The target of ${TARGET} is ${times[1] / times[0] <= TARGET ? 'met' : 'MISSED'}.`);
