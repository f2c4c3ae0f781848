import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PipedSession } from '../../support/hooks.js';
import { jsonOf, succeeds } from '../../support/installed.js';
import { taskFile, tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import {
  actionOf,
  AS_AGENT,
  CONFIG,
  hooksOf,
  runsOf,
  work,
  workflowProject,
} from '../../support/workflow.js';

/** The workflow's part of what the agent hears on an event. */
async function heard(session, event, fields, env) {
  return (await session.answerOf('workflow', event, fields, env)).hookSpecificOutput?.additionalContext ?? '';
}
const prompt = (session) => heard(session, 'UserPromptSubmit', { prompt: 'Hello' });
const isOn = async (sandbox, name) =>
  (await jsonOf(sandbox, 'hooks')).hooks.find(({ hook }) => hook === name).enabled;

describe('the workflow, in a session', () => {
  it('reports uncommitted work at the start, and sums the session up at its end', async () => {
    const sandbox = await workflowProject({ board: { a: {}, b: {} } });
    sandbox.write({ 'left.txt': '' });
    const session = new PipedSession(sandbox, 'one');
    await heard(session, 'SessionStart', { source: 'startup' }).then(async (text) =>
      // On a slow machine it comes with the prompt.
      eventually(async () =>
        assert.match(text || (await prompt(session)), /uncommitted work in 1 file: left\.txt/),
      ),
    );
    assert.equal(await heard(session, 'SessionStart', { source: 'compact' }), '');
    sandbox.write({ [CONFIG]: 'hooks:\n  post-task: {actions: [bad]}\nactions:\n  bad: {run: exit 1}\n' });
    await work(sandbox, 'a', { 'a.txt': '' }, AS_AGENT);
    await tasks(sandbox, 'start', 'b');
    sandbox.write({ 'b.txt': '' });
    await session.fire('SessionEnd');

    assert.equal(
      await eventually(async () => (await actionOf(sandbox, 'summary')).message),
      'In the session that ended: Tasks in progress: b "b". Tasks done: a "a". 1 failure: bad in post-task of a "a". 2 files changed: a.txt, b.txt.',
    );
    assert.deepEqual([...new Set((await runsOf(sandbox)).map((run) => run.session))], ['claude-one']);
  });

  it("tells the agent once of a terminal's findings, never twice of its own, and not of a pause that is over", async () => {
    const sandbox = await workflowProject({
      board: { a: { 'blocked-by': 'c' }, b: { 'blocked-by': 'c' }, c: {}, d: {} },
    });
    const session = new PipedSession(sandbox);
    await tasks(sandbox, 'start', 'a');
    assert.match(await prompt(session), /pre-task of a.*\n.*still open: c/);
    assert.match((await sandbox.tackle('task', 'start', 'b', AS_AGENT)).stdout, /still open: c/);
    assert.equal(await prompt(session), '');

    sandbox.write({
      [CONFIG]: 'hooks:\n  post-task: {actions: [bad]}\nactions:\n  bad: {run: exit 1, critical: true}\n',
    });
    await work(sandbox, 'c');
    await tasks(sandbox, 'start', 'c');
    assert.equal(await prompt(session), '');
    await sandbox.tackle('task', 'done', 'c');
    assert.match((await sandbox.tackle('task', 'start', 'd', AS_AGENT)).stdout, /PAUSED in post-task of c/);
  });

  it('fires for a task that is started and finished by editing its file', async () => {
    const sandbox = await workflowProject({
      board: { s: { type: 'story' }, a: { story: 's', status: 'pending' } },
    });
    const session = new PipedSession(sandbox);
    for (const [status, hooks] of Object.entries({
      in_progress: ['pre-task'],
      done: ['pre-task', 'post-task', 'post-story'],
    })) {
      sandbox.edit(taskFile('a'), (text) => text.replace(/status: .*/, `status: ${status}`));
      await session.fire('Stop');
      await eventually(async () => assert.deepEqual(await hooksOf(sandbox), hooks));
    }
  });

  it('keeps a toggle until the next session ends, or its host dies, and saves one among comments', async () => {
    const config = '# Ours\r\nhooks:\r\n  pre-task:   # noisy\r\n    actions: [check-blockers]\r\n';
    const sandbox = await workflowProject({ config });
    assert.match(
      (await sandbox.tackle('hooks', 'toggle', 'pre-task')).stdout,
      /off until the next agent session ends.*toggle pre-task off --save/,
    );
    await succeeds(sandbox.tackle('hooks', 'mode', 'auto'));
    const first = new PipedSession(sandbox);
    await prompt(first);
    await tasks(sandbox, 'start', 'a');
    assert.deepEqual([await hooksOf(sandbox), (await jsonOf(sandbox, 'hooks')).mode], [[], 'auto']);
    await first.fire('SessionEnd');
    await eventually(async () => assert.ok(await isOn(sandbox, 'pre-task')));
    assert.equal((await jsonOf(sandbox, 'hooks')).mode, 'supervised');

    const host = spawn('sleep', ['100']);
    await heard(new PipedSession(sandbox), 'UserPromptSubmit', {}, { CLAUDE_PID: String(host.pid) });
    assert.match(
      (await sandbox.tackle('hooks', 'toggle', 'pre-task', 'off')).stdout,
      /until this agent session ends/,
    );
    await (host.kill('SIGKILL'), once(host, 'exit'));
    assert.deepEqual([await isOn(sandbox, 'pre-task'), sandbox.read(CONFIG)], [true, config]);

    await succeeds(sandbox.tackle('hooks', 'toggle', 'pre-task', 'off', '--save'));
    await succeeds(sandbox.tackle('hooks', 'mode', 'semi-auto'));
    await succeeds(sandbox.tackle('hooks', 'mode', '--save'));
    assert.equal(sandbox.read(CONFIG), `${config}    enabled: false\r\nmode: semi-auto\r\n`);
    assert.equal((await sandbox.tackle('hooks', 'toggle', 'nonsense')).code, 2);
  });
});
