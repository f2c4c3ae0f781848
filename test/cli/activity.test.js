import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { callOf, doneLine, entry, HISTORY, linesOf, logOf, runLine } from '../support/entries.js';
import { jsonOf } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const failure = (id, time) =>
  doneLine(id, time, { tool: 'Bash', summary: 'npm test', outcome: 'failed', durationMs: 5 });

describe('tackle activity', () => {
  let sandbox;
  beforeEach(() => {
    const action = { name: 'test', status: 'failed', durationMs: 4, message: 'the output' };
    sandbox = new Sandbox({
      [logOf('s')]:
        failure('a', 10) +
        failure('b', 12) +
        failure('c', 20) +
        linesOf([entry('StopFailure', 30, { cause: 'rate_limit' })]),
      [HISTORY]: runLine(25, { session: 'claude-s', status: 'failed', actions: [action] }),
    });
  });

  /** Runs with `--follow` while `watch` does, which gets a way to wait for output. */
  const following = (args, watch) =>
    sandbox.tackle('activity', '--follow', ...args, {
      async drive(child) {
        let output = '';
        child.stdout.on('data', (text) => (output += text));
        await watch((pattern) => eventually(() => assert.match(output, pattern))).finally(() => child.kill());
      },
    });

  it('prints marks among the calls, and flags a call that keeps failing', async () => {
    const { stdout } = await sandbox.tackle('activity');
    assert.match(
      stdout,
      /npm test\n.*failed +5 ms +-- +Workflow: taskComplete\n.*Stopped by a rate limit\nFailed 3 times in a row: Bash npm test\n$/,
    );
  });

  it("exports JSON and a trace, without a workflow action's message", async () => {
    const [json, trace] = await Promise.all(
      ['json', 'trace'].map((format) => sandbox.tackle('activity', '--format', format)),
    );
    assert.doesNotMatch(json.stdout + trace.stdout, /the output/);
    assert.deepEqual(
      JSON.parse(json.stdout).marks.map(({ kind }) => kind),
      ['workflow', 'rate_limit'],
    );
    const slices = JSON.parse(trace.stdout).traceEvents.filter(({ cat }) => cat === 'Bash');
    assert.deepEqual(
      slices.map(({ ts, dur, tid }) => [ts, dur, tid - slices[0].tid]),
      [
        [0, 5000, 0],
        [2000, 5000, 1],
        [10_000, 5000, 0],
      ],
    );
    assert.equal((await sandbox.tackle('activity', '--format', 'trace', '--follow')).code, 2);
  });

  it("keeps to its own worktree's session, and finds the others'", async () => {
    sandbox.git('init');
    sandbox.git('commit', '--allow-empty', '-m', 'Begin');
    sandbox.git('worktree', 'add', '-b', 'fix', '../fix');
    sandbox.write({ [`../fix/${logOf('there', 'gemini')}`]: doneLine('x') });
    const idsOf = async (command) => (await jsonOf(sandbox, command)).steps.map(({ id }) => id);
    assert.deepEqual(await Promise.all(['activity', 'activity --session th'].map(idsOf)), [
      ['a', 'b', 'c'],
      ['x'],
    ]);
    assert.match((await sandbox.tackle('activity', '--list')).stdout, /gemini +there +fix +0 ms +1 call\n/);
  });

  it('follows calls as they run and end, and goes on to a new session', async () => {
    const slow = callOf('d', { summary: 'slow\u001b[2J' });
    const { stdout } = await following(['--last', '1'], async (until) => {
      await until(/rate limit/);
      appendFileSync(sandbox.path(logOf('s')), linesOf([entry('PreToolUse', 40, { calls: [slow] })]));
      await until(/running/);
      appendFileSync(sandbox.path(logOf('s')), doneLine('d', 50));
      await until(/ ok /);
      sandbox.write({
        [logOf('next')]: doneLine('e', 0, { summary: 'first' }) + doneLine('f', 1, { summary: 'second' }),
      });
      await until(/second/);
    });
    assert.deepEqual(
      stdout
        .replace(/^\d\d:\d\d:\d\d/gm, '')
        .trim()
        .split('\n')
        .map((line) => line.trim().replace(/ +/g, ' ')),
      [
        'Session s (claude)',
        'failed 5 ms Bash npm test',
        'failed 5 ms -- Workflow: taskComplete',
        '-- Stopped by a rate limit',
        'running Read slow [2J',
        'ok 0 ms Read slow [2J',
        'Session next (claude)',
        'ok 0 ms Read first',
        'ok 0 ms Read second',
      ],
    );
  });

  it('follows as JSON, one step to a line', async () => {
    const { stdout } = await following(['--format', 'json'], (until) => until(/"id":"c".*\n/));
    assert.deepEqual(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id),
      ['a', 'b', 'c'],
    );
  });
});
