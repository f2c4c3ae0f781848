import assert from 'node:assert/strict';
import { runClaude, toolResults } from '../support/claude.js';
import { installed, snapshot, stepsOf, succeeds } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { addTask, commitAll, tasks } from '../support/tasks.js';
import { eventually } from '../support/wait.js';

const heardIn = ({ messages }) => JSON.stringify(messages);
const timesHeard = (run, text) => heardIn(run.requests.at(-1)).split(text).length - 1;
const shownToUser = ({ events }) =>
  events
    .filter(({ type, subtype }) => type === 'system' && !subtype.startsWith('hook_'))
    .map(({ content }) => content ?? '')
    .join('\n');

describe('the tasks pack, on Claude Code', () => {
  let sandbox, id;
  beforeEach(async () => {
    sandbox = await installed({ 'src/a.js': 'one\n', 'src/dirty.js': 'one\n' });
    id = await addTask(sandbox, 'Fix the login bug', '--priority', 'high');
    commitAll(sandbox);
  });

  it('briefs the model on start, on resume and after a compaction', async () => {
    sandbox.write({
      '.tackle/PROJECT_NOTES.md': 'We deploy on Fridays.',
      '.tackle/hooks.yaml': 'preferences:\n  tone: terse\n',
    });
    assert.match(
      heardIn((await runClaude(sandbox)).requests[0]),
      new RegExp(`pending tasks:.*${id}.*tone: terse.*We deploy on Fridays`),
    );

    await tasks(sandbox, 'start', id);
    assert.match(
      heardIn((await runClaude(sandbox, { args: ['-c'] })).requests[0]),
      new RegExp(`not for you to start:.{0,6}${id}`),
    );

    await runClaude(sandbox, {
      args: ['-c'],
      prompt: '/compact',
      script: [{ text: '<summary>Nothing.</summary>' }],
    });
    // From here on, only the compaction's own briefing can know of the task.
    sandbox.remove('.tackle/tasks');
    assert.match(
      heardIn((await runClaude(sandbox, { args: ['-c'] })).requests[0]),
      new RegExp(`Nothing\\..*not for you to start:.{0,6}${id}`),
    );
  });

  it('suggests the task that a prompt asks for, and no other', async () => {
    assert.equal(
      timesHeard(await runClaude(sandbox, { prompt: 'logins are buggy, fixing needed' }), `start ${id}`),
      1,
    );
    assert.equal(
      timesHeard(await runClaude(sandbox, { prompt: 'fix the typo in README' }), `start ${id}`),
      0,
    );
  });

  it('tells the user of uncovered changes at once and the model with the next prompt, once, at no extra turn', async () => {
    const script = async (_, index) => {
      if (index === 0) return bash('echo two > src/a.js; touch src/new.js');
      // This model would outrun the hook that logs the call.
      await eventually(() =>
        assert.match(JSON.stringify(snapshot(sandbox.path('.tackle/state/activity'))), /new\.js/),
      );
    };
    const first = await runClaude(sandbox, { script });
    assert.equal(first.requests.length, 2);
    assert.match(shownToUser(first), /no task: src\/a\.js, src\/new\.js/);
    for (let turn = 0; turn < 2; turn++) {
      const later = await runClaude(sandbox, { args: ['-c'] });
      assert.deepEqual(
        [timesHeard(later, 'with no task'), shownToUser(later).includes('no task')],
        [1, false],
      );
    }
  });

  it("runs the skill's commands in a later turn, and no other script, with the rule that an install offers", async () => {
    const first = await runClaude(sandbox, { prompt: '/tackle-tasks list' });
    const task = JSON.parse(`"${/follows `(node .*?)`/.exec(heardIn(first.requests[0]))[1]}"`);
    const script = [
      bash(`${task} start ${id}`),
      bash(task.replace(/task$/, 'uninstall')),
      bash('node src/a.js'),
    ];
    const denied = async () =>
      (await runClaude(sandbox, { args: ['-c'], allowTools: false, script })).events.findLast(
        ({ type }) => type === 'result',
      ).permission_denials.length;
    assert.equal(await denied(), 3);
    await succeeds(sandbox.tackle('install', '--allow-tasks'));
    assert.equal(await denied(), 2);
    assert.doesNotMatch(sandbox.git('status', '--porcelain'), /settings/);
    await succeeds(sandbox.tackle('uninstall'));
    assert.doesNotMatch(sandbox.read('.claude/settings.local.json'), /tackle/);
  });

  it('lets the skill start a task with no permission, which then has its files and steps, and a reminder', async () => {
    sandbox.write({
      'src/dirty.js': 'two\n',
      '.claude/settings.local.json': { permissions: { allow: ['Write', 'Bash(sed:*)', 'Edit'] } },
    });
    const commandIn = (request) => JSON.parse(`"${/follows `(node .*?)`/.exec(heardIn(request))[1]}"`);
    const script = (request, index) =>
      [
        bash(`${commandIn(request)} start ${id}`),
        call('Write', { file_path: sandbox.path('src/b.js'), content: '' }),
        bash('sed -i s/one/two/ src/a.js'),
      ][index];
    const run = await runClaude(sandbox, { prompt: `/tackle-tasks start ${id}`, allowTools: false, script });
    assert.deepEqual(
      toolResults(run).filter(({ is_error }) => is_error),
      [],
    );
    assert.match(shownToUser(run), new RegExp(`Still in progress: ${id}`));
    assert.doesNotMatch(shownToUser(run), /no task/);
    assert.deepEqual((await tasks(sandbox, 'show', id))[0].files, ['src/a.js', 'src/b.js']);
    assert.deepEqual(
      (await stepsOf(sandbox)).slice(1).map(({ task }) => task.id),
      [id, id],
    );
  });
});
