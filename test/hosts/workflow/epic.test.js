import assert from 'node:assert/strict';
import { runClaude, toolResults } from '../../support/claude.js';
import { bash, call } from '../../support/model.js';
import { tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import { filesIn, runsOf, statusesOf, subjectsOf, work, workflowProject } from '../../support/workflow.js';

const BOARD = {
  e: { type: 'epic' },
  s1: { type: 'story', epic: 'e' },
  s2: { type: 'story', epic: 'e' },
  a: { story: 's1', created: '2026-01-01' },
  c: { story: 's2', created: '2026-01-02' },
  b: { story: 's1', created: '2026-01-03', 'blocked-by': 'a' },
  later: { priority: 'low' },
};
const FILES = {
  'package.json': { scripts: { test: 'node --test' } },
  '.claude/settings.local.json': { permissions: { allow: ['Edit', 'Write'] } },
  ...Object.fromEntries(
    ['a', 'b', 'c'].flatMap((id) => [
      [`src/${id}.js`, 'module.exports = true;\n'],
      [`test/${id}.test.js`, `require('node:assert').ok(require('../src/${id}.js'));\n`],
    ]),
  ),
};
const heardIn = ({ messages }) => JSON.stringify(messages);

/** A model that follows the skill's loop by what the commands tell it, and by nothing else. */
function worker(sandbox, codeFor = () => 'module.exports = 1;\n') {
  function* steps(task) {
    for (let id = /^\w+/.exec(yield bash(`${task} next`))[0]; id;) {
      yield bash(`${task} start ${id}`);
      yield call('Read', { file_path: sandbox.path(`src/${id}.js`) });
      yield call('Write', { file_path: sandbox.path(`src/${id}.js`), content: codeFor(id) });
      id = /work loop goes on .* with (\w+)/.exec(yield bash(`${task} done ${id}`))?.[1];
    }
  }
  let running;
  return (request) => {
    running ??= steps(JSON.parse(`"${/follows `(node .*?)`/.exec(heardIn(request))[1]}"`));
    const results = request.messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === 'tool_result');
    return running.next(results.at(-1)?.content).value;
  };
}

const runLoop = (sandbox, codeFor) =>
  runClaude(sandbox, {
    prompt: '/tackle-tasks work',
    allowTools: false,
    script: worker(sandbox, codeFor),
    timeout: 110_000,
  });

describe('the workflow, on Claude Code', () => {
  for (const [mode, doneByTurn, ran] of [
    ['supervised', ['a', 'a c', 'a b c'], []],
    ['semi-auto', ['a b', 'a b c'], ['quick-test', 'commit', 'audit-gate']],
    ['auto', ['a b c'], ['quick-test', 'commit', 'audit-gate']],
  ])
    it(`takes an epic through ${mode} mode`, async () => {
      const sandbox = await workflowProject({ config: `mode: ${mode}\n`, board: BOARD, files: FILES });
      sandbox.write({ 'mine.txt': '' });
      sandbox.git('add', 'mine.txt');
      for (const done of doneByTurn) {
        const run = await runLoop(sandbox);
        assert.deepEqual(
          toolResults(run).filter(({ is_error }) => is_error),
          [],
        );
        assert.match(heardIn(run.requests.at(-1)), /uncommitted work.*mine\.txt.*work loop pauses/);
        const statuses = await statusesOf(sandbox);
        assert.equal(['a', 'b', 'c', 'later'].filter((id) => statuses[id] === 'done').join(' '), done);
      }

      const runs = await eventually(async () => {
        const all = await runsOf(sandbox);
        assert.equal(all.filter(({ hook }) => hook === 'post-session').length, doneByTurn.length);
        return all;
      });
      const of = (name) => runs.filter(({ hook }) => hook === name);
      const passed = (name) =>
        of(name)
          .at(-1)
          .actions.filter(({ status }) => status === 'success')
          .map((each) => each.name);
      const inMode = (...names) => names.filter((name) => ran.includes(name));
      assert.deepEqual(
        ['pre-task', 'post-task', 'post-story', 'post-epic'].map((name) => of(name).length),
        [3, 3, 2, 1],
      );
      assert.deepEqual(passed('post-task'), ['sync', ...inMode('quick-test', 'commit'), 'detect-spike']);
      assert.deepEqual(passed('post-story'), ['test', 'mini-audit', ...inMode('audit-gate')]);
      assert.deepEqual(passed('post-epic'), ['full-audit', 'audit-gate']);
      assert.ok(runs.every(({ session }) => session.startsWith('claude-')));
      const commits = sandbox.git('rev-list', '--reverse', 'HEAD').trim().split('\n').slice(1);
      assert.deepEqual(
        commits.map((id) => filesIn(sandbox, id)),
        ran.includes('commit') ? [['src/a.js'], ['src/b.js'], ['src/c.js']] : [],
      );
      assert.equal(sandbox.git('diff', '--cached', '--name-only'), 'mine.txt\n');
    });

  it("tells the model to stop at a failed test, in the command's output or else with the next prompt", async () => {
    const sandbox = await workflowProject({ config: 'mode: auto\n', board: BOARD, files: FILES });
    await tasks(sandbox, 'done', 'a');
    await tasks(sandbox, 'update', 'b', '--priority', 'high');
    const run = await runLoop(sandbox, () => 'module.exports = false;\n');
    assert.match(toolResults(run).at(-1).content, /PAUSED in post-task.*\n.*Stop now/);
    assert.deepEqual([(await statusesOf(sandbox)).b, subjectsOf(sandbox)], ['blocked', ['Work', 'feat: a']]);
    assert.doesNotMatch(heardIn((await runClaude(sandbox)).requests[0]), /PAUSED/);

    await work(sandbox, 'b');
    assert.match(heardIn((await runClaude(sandbox)).requests[0]), /PAUSED in post-task/);
  });

  it('lets the skill switch a hook off with no permission, for that session alone', async () => {
    const sandbox = await workflowProject();
    const script = (request, index) => {
      const hooks = JSON.parse(`"${/follows `(node .*?)`/.exec(heardIn(request))[1]}"`);
      return [bash(`${hooks} toggle pre-task off`), bash(`${hooks} list`)][index];
    };
    const run = await runClaude(sandbox, {
      prompt: '/tackle-hooks toggle pre-task off',
      allowTools: false,
      script,
    });
    assert.match(
      toolResults(run)
        .map(({ content }) => content)
        .join(),
      /until this agent session ends[^]*pre-task +no/,
    );
    assert.match((await sandbox.tackle('hooks')).stdout, /pre-task +yes/);
  });
});
