// Each task hook, and each event's whole command, with 500 tasks, against an empty Node script.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoggedAgent } from '../support/agent.js';
import { PipedSession } from '../support/hooks.js';
import { installed, noticesOf } from '../support/installed.js';
import { mediansInTurns } from '../support/medians.js';
import { commitAll, taskFile, tasks, taskText } from '../support/tasks.js';

const TARGET = 2;
const ROUNDS = Number(process.env.ROUNDS ?? 60);
const VERBS = 'Add Fix Remove Refactor Document Test Migrate Cache Validate Rename'.split(' ');
const THINGS = 'login checkout invoice search profile upload billing webhook session export'.split(' ');
const PARTS = 'form errors limits emails settings'.split(' ');

const titles = VERBS.flatMap((verb) =>
  THINGS.flatMap((thing) => PARTS.map((part) => `${verb} the ${thing} ${part}`)),
);

async function projectOf(files, isBusy) {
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
    ...Object.fromEntries(
      Array.from({ length: files }, (_, index) => [
        `src/${Math.floor(index / 50)}/${index}.js`,
        `${index}\n`,
      ]),
    ),
  });
  // Git reads a file again for as long as it is no older than the index.
  await sleep(1100);
  commitAll(sandbox);
  if (isBusy) await tasks(sandbox, 'start', 't-0');
  sandbox.write({ 'src/0/0.js': 'changed\n', 'src/new.js': '' });
  await sandbox.tackle('structure', { timeout: 600_000 });
  return sandbox;
}

const START = ['SessionStart', { source: 'startup' }, /urgent pending tasks/];
const PROMPT = ['UserPromptSubmit', { prompt: 'please fix those invoice emails' }, /start t-\d+/];
const STOP = ['Stop', {}, /^\{/];
const RUNS = {
  '../../empty.cjs': ['Stop', {}, /^$/],
  'session-start.cjs claude': START,
  'prompt-submit.cjs claude': PROMPT,
  'stop.cjs claude': STOP,
  'run.cjs claude session-start context-start workflow': START,
  'run.cjs claude prompt-submit workflow': PROMPT,
  'run.cjs claude stop context-stop': STOP,
};

for (const [files, isBusy] of [
  [200, true],
  [200, false],
  [20_000, true],
  [20_000, false],
]) {
  const sandbox = await projectOf(files, isBusy);
  const measure = ([command, [event, fields, says]], index) =>
    function (round) {
      const session = new PipedSession(sandbox, `s${round}-${index < 4}`);
      // A turn of 20 calls, for the reminder to read.
      for (let calls = 0; event === 'Stop' && calls < 40; calls++)
        new LoggedAgent(sandbox, session.id).log(calls % 2 ? 'PostToolUse' : 'PreToolUse', {
          id: `call-${calls >> 1}`,
          tool: 'Edit',
          files: [`src/0/${calls % 5}.js`],
          summary: '',
        });
      const input = JSON.stringify(session.payload(event, fields));
      const options = { cwd: sandbox.project, env: sandbox.variables, encoding: 'utf8', input };
      const started = performance.now();
      const { stdout } = spawnSync(process.execPath, `.tackle/hooks/${command}`.split(' '), options);
      assert.match(stdout, says);
      return performance.now() - started;
    };
  const times = await mediansInTurns(ROUNDS, Object.entries(RUNS).map(measure));
  assert.deepEqual(await noticesOf(sandbox, 'failure'), []);
  const ratios = times.map((time) => +(time / times[0]).toFixed(2));
  console.log(
    `\nWith ${titles.length} tasks, ${isBusy ? 'one' : 'none'} in progress, and ${files} files (median of ${ROUNDS} runs):`,
  );
  console.table(
    Object.fromEntries(
      Object.keys(RUNS).map((name, index) => [name, { ms: +times[index].toFixed(1), ratio: ratios[index] }]),
    ),
  );
  console.log(
    `For each script, the target of ${TARGET} is ${Math.max(...ratios.slice(1, 4)) <= TARGET ? 'met' : 'MISSED'}.`,
  );
}
