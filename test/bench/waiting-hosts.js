// How long a tool call waits for Tackle on the hosts that wait for every hook, in starts of an empty Node script.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { runCopilot } from '../support/copilot.js';
import { runGemini } from '../support/gemini.js';
import { stepsOf, succeeds } from '../support/installed.js';
import { mediansInTurns } from '../support/medians.js';
import { call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';

const TARGET = 2.5;
const CALLS = 20;
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const MODEL_PAUSE_MS = 100;
const FILES = Object.fromEntries(Array.from({ length: CALLS + 1 }, (_, index) => [`${index}.txt`, 'text']));
const HOSTS = {
  gemini: [runGemini, (file_path) => call('read_file', { file_path })],
  copilot: [runCopilot, (path) => call('view', { path })],
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** From the model's answer to the host's next request. The first call warms the host up. */
async function timePerCall(host, hasTackle) {
  const [run, read] = HOSTS[host];
  const sandbox = new Sandbox(FILES);
  sandbox.git('init');
  // Copilot reads Claude Code's settings too.
  if (hasTackle) await succeeds(sandbox.tackle('install', '--host', `claude,${host}`));
  const script = (_, index) =>
    sleep(MODEL_PAUSE_MS, index <= CALLS ? read(sandbox.path(`${index}.txt`)) : undefined);
  const { requests } = await run(sandbox, { script, timeout: 300_000 });
  if (hasTackle) assert.equal((await stepsOf(sandbox)).length, CALLS + 1);
  return median(requests.slice(2).map(({ at }, index) => at - requests[index + 1].answeredAt));
}

function emptyStart() {
  const { project: cwd, variables: env } = new Sandbox({ 'empty.cjs': '' });
  return median(
    Array.from({ length: CALLS }, () => {
      const started = performance.now();
      spawnSync(process.execPath, ['empty.cjs'], { cwd, env });
      return performance.now() - started;
    }),
  );
}

for (const host of Object.keys(HOSTS)) {
  const measures = [emptyStart, () => timePerCall(host, false), () => timePerCall(host, true)];
  const [empty, bare, wired] = await mediansInTurns(ROUNDS, measures);
  const starts = (wired - bare) / empty;
  console.log(
    `${host}: a call takes ${bare.toFixed(1)} ms, and ${wired.toFixed(1)} ms with Tackle. That adds ${starts.toFixed(2)} ` +
      `empty Node starts of ${empty.toFixed(1)} ms. The target of ${TARGET} is ${starts <= TARGET ? 'met' : 'MISSED'}.`,
  );
}
