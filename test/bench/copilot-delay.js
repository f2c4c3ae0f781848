// The delay that Tackle adds to a tool call on the real Copilot, which waits for every hook, in starts of an empty Node hook.
import assert from 'node:assert/strict';
import { runCopilot } from '../support/copilot.js';
import { stepsOf, succeeds } from '../support/installed.js';
import { call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';

const TARGET = 2.5;
const CALLS = 30;
const ROUNDS = 5;

const empty = [{ command: 'node empty.cjs; exit 0' }];
const SETUPS = {
  'no hooks': {},
  'two empty Node hooks': {
    files: { '.github/hooks/a.json': { hooks: { PreToolUse: empty, PostToolUse: empty } } },
  },
  Tackle: { hosts: ['copilot'] },
  'Tackle, wired for Claude Code too': { hosts: ['copilot', 'claude'] },
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time from the model's answer to the host's next request. The first call warms the host up. */
async function timePerCall({ files, hosts }) {
  const sandbox = new Sandbox({ 'empty.cjs': '', 'a.txt': 'a\n', ...files });
  if (hosts) await succeeds(sandbox.tackle('install', ...hosts.flatMap((host) => ['--host', host])));
  const script = Array(CALLS + 1).fill(call('view', { path: sandbox.path('a.txt') }));
  const { requests } = await runCopilot(sandbox, { script, timeout: 180_000 });
  sandbox.remove('~/.copilot/session-state');
  if (hosts) assert.equal((await stepsOf(sandbox)).filter(({ status }) => status === 'ok').length, CALLS + 1);
  return median(requests.slice(2).map(({ at }, index) => at - requests[index + 1].answeredAt));
}

const names = Object.keys(SETUPS);
const times = names.map(() => []);
// In turns, so that a busy moment on the machine falls on all alike.
for (let round = 0; round < ROUNDS; round++)
  for (const [index, name] of names.entries()) times[index].push(await timePerCall(SETUPS[name]));
const medians = times.map(median);
const starts = medians.map((time) => (2 * (time - medians[0])) / (medians[1] - medians[0]));
console.log(`Median of ${ROUNDS} runs of ${CALLS} calls:`);
console.table(
  Object.fromEntries(
    names.map((name, index) => [
      name,
      { 'ms per call': +medians[index].toFixed(1), 'Node starts': +starts[index].toFixed(2) },
    ]),
  ),
);
console.log(`The target of ${TARGET} is ${Math.max(...starts) <= TARGET ? 'met' : 'MISSED'}.`);
