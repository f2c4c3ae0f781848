// The delay that Tackle adds to a tool call on the real host, against two synchronous empty Node hooks.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { runClaude } from '../support/claude.js';
import { installed, SETTINGS, loggedStepsOf } from '../support/installed.js';
import { mediansInTurns } from '../support/medians.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';

const TARGET = 1 / 3;
const CALLS = 30;
const ROUNDS = 5;
const MODEL_PAUSE_MS = 250;

const around = (handler) => {
  const groups = [{ hooks: [{ type: 'command', ...handler }] }];
  return new Sandbox({ 'empty.cjs': '', [SETTINGS]: { hooks: { PreToolUse: groups, PostToolUse: groups } } });
};
const SETUPS = {
  'no hooks': () => new Sandbox(),
  'two synchronous empty Node hooks': () => around({ command: 'node "$CLAUDE_PROJECT_DIR/empty.cjs"' }),
  'two asynchronous empty Node hooks': () =>
    around({ command: 'node "$CLAUDE_PROJECT_DIR/empty.cjs"', async: true }),
  'two asynchronous `true`': () => around({ command: 'true', async: true }),
  Tackle: installed,
};

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The mean time from the model's answer to the host's next request. The first call warms the host up. */
async function timePerCall(name) {
  const sandbox = await SETUPS[name]();
  const script = (_, index) => sleep(MODEL_PAUSE_MS, index <= CALLS ? bash(`echo ${index}`) : undefined);
  const { requests } = await runClaude(sandbox, { script });
  if (name === 'Tackle')
    assert.equal((await loggedStepsOf(sandbox)).filter(({ status }) => status === 'ok').length, CALLS + 1);
  return mean(requests.slice(2).map(({ at }, index) => at - requests[index + 1].answeredAt));
}

const names = Object.keys(SETUPS);
const [bare, synchronous, ...others] = await mediansInTurns(
  ROUNDS,
  names.map((name) => () => timePerCall(name)),
);
const ratioOf = (time) => (time - bare) / (synchronous - bare);
console.log(
  `\nWith a model that answers after ${MODEL_PAUSE_MS} ms (median of ${ROUNDS} runs of ${CALLS} calls):`,
);
console.table(
  Object.fromEntries(
    [bare, synchronous, ...others].map((time, index) => [
      names[index],
      { 'ms per call': +time.toFixed(1), ratio: +ratioOf(time).toFixed(2) },
    ]),
  ),
);
console.log(`The target of ${TARGET.toFixed(2)} is ${ratioOf(others.at(-1)) <= TARGET ? 'met' : 'MISSED'}.`);
