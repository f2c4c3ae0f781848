// Each task hook with 500 tasks, against an empty Node script.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { PipedSession } from '../support/hooks.js';
import { installed } from '../support/installed.js';
import { commitAll, taskFile, tasks, taskText } from '../support/tasks.js';

const TARGET = 2;
const ROUNDS = 60;
const VERBS = 'Add Fix Remove Refactor Document Test Migrate Cache Validate Rename'.split(' ');
const THINGS = 'login checkout invoice search profile upload billing webhook session export'.split(' ');
const PARTS = 'form errors limits emails settings'.split(' ');

const titles = VERBS.flatMap((verb) =>
  THINGS.flatMap((thing) => PARTS.map((part) => `${verb} the ${thing} ${part}`)),
);
const sandbox = await installed({
  'empty.cjs': '',
  '.tackle/PROJECT_NOTES.md': 'A note.\n'.repeat(100),
  '.tackle/hooks.yaml': 'preferences: Be brief.\n',
  ...Object.fromEntries(
    titles.map((title, index) => [
      taskFile(`t-${index}`),
      taskText({ title, status: 'pending', priority: 'medium', type: 'feature', created: '2026-01-01' }),
    ]),
  ),
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`src/${index}.js`, `${index}\n`])),
});
commitAll(sandbox);
await tasks(sandbox, 'start', 't-0');
sandbox.write({ 'src/0.js': 'changed\n', 'src/new.js': '' });

const session = new PipedSession(sandbox);
const RUNS = {
  'empty.cjs': {},
  '.tackle/hooks/session-start.cjs': {
    input: session.payload('SessionStart', { source: 'startup' }),
    says: /Tasks in progress/,
  },
  '.tackle/hooks/prompt-submit.cjs': {
    input: session.payload('UserPromptSubmit', { prompt: 'please fix those invoice emails' }),
    says: /start t-\d+/,
  },
  '.tackle/hooks/stop.cjs': { input: session.payload('Stop'), says: /Still in progress/ },
  '.tackle/hooks/workflow.cjs': {
    input: session.payload('UserPromptSubmit', { prompt: 'go on' }),
    says: /^\{/,
  },
};

const times = Object.keys(RUNS).map(() => []);
// In turns, so that a busy moment on the machine falls on all alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, [script, { input, says }]] of Object.entries(RUNS).entries()) {
    const options = {
      cwd: sandbox.project,
      env: sandbox.variables,
      encoding: 'utf8',
      input: JSON.stringify({ ...input, session_id: `s${round}` }),
    };
    const started = performance.now();
    const { stdout } = spawnSync(process.execPath, [script], options);
    times[index].push(performance.now() - started);
    if (says) assert.match(stdout, says);
  }
}

const medians = times.map((each) => each.toSorted((a, b) => a - b)[ROUNDS >> 1]);
const ratios = medians.map((time) => time / medians[0]);
console.log(`\nWith ${titles.length} tasks (median of ${ROUNDS} runs):`);
console.table(
  Object.fromEntries(
    Object.keys(RUNS).map((name, index) => [
      name,
      {
        ms: +medians[index].toFixed(1),
        ratio: +ratios[index].toFixed(2),
        'first run, ms': Math.round(times[index][0]),
      },
    ]),
  ),
);
console.log(`The target of ${TARGET} is ${Math.max(...ratios) <= TARGET ? 'met' : 'MISSED'}.`);
