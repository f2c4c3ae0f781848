import assert from 'node:assert/strict';
import { LoggedAgent } from '../../support/agent.js';
import { PipedSession } from '../../support/hooks.js';
import { jsonOf, succeeds } from '../../support/installed.js';
import { executable } from '../../support/sandbox.js';
import { taskFile, tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import { filesIn, statusesOf, subjectsOf, taskFiles, workflowProject } from '../../support/workflow.js';

const STORY = { s: { type: 'story' }, a: { story: 's' } };
const namesIn = (sandbox) => sandbox.git('show', '--name-only', '--format=').trim().split('\n');

/** Finishes `a`, and kills the command once its action has made the file `~/waiting`. */
async function killedAmid(sandbox) {
  await tasks(sandbox, 'start', 'a');
  sandbox.write({ 'new.txt': 'work' });
  const drive = async (child) => {
    await eventually(() => assert.ok(sandbox.has('~/waiting')));
    child.kill('SIGKILL');
  };
  await sandbox.tackle('task', 'done', 'a', '--include', '.', { drive });
  sandbox.write({ '~/go': '' });
}
const WAIT = 'touch ~/waiting; until [ -f ~/go ]; do sleep 0.1; done';

describe('a task that is marked done', () => {
  it("stays open after a failed quick-test, holds the loop until it passes, and gets the owner's fix", async () => {
    const sandbox = await workflowProject({
      config: 'mode: auto\n',
      board: { a: {}, b: {}, c: {} },
      files: {
        'package.json': { scripts: { test: 'node --test' } },
        'test/a.test.js': "require('node:assert').ok(require('../src/a.js'));\n",
      },
    });
    const agent = new LoggedAgent(sandbox, 'one');
    await agent.task('start', 'a');
    await agent.write({ 'src/a.js': "module.exports = require('./fix.js') && require('./more.js');\n" });
    assert.match((await agent.task('done', 'a')).stdout, /^a +blocked[^]*PAUSED in post-task/);

    await agent.write({ 'src/fix.js': 'module.exports = 1;\n' });
    sandbox.write({ 'src/more.js': 'module.exports = 1;\n' });
    await agent.task('start', 'b');
    assert.match((await agent.task('done', 'b')).stdout, /work loop pauses\. Still PAUSED in post-task of a/);
    assert.match((await agent.task('done', 'a')).stderr, /of a\? src\/more.js \(changed after a pause/);
    assert.match((await agent.task('done', 'a', '--include', '.')).stdout, /work loop goes on/);
    assert.deepEqual(filesIn(sandbox), ['src/a.js', 'src/fix.js', 'src/more.js']);
  });

  it("brings its story's file into the first commit, and is not committed before the story's tests pass", async () => {
    const sandbox = await workflowProject({
      config:
        'mode: semi-auto\nhooks:\n  post-story: {actions: [test, after]}\nactions:\n  after: {run: git log -1 --format=%s}\n',
      board: {},
      files: { Makefile: 'test:\n\ttest -f mended\n' },
    });
    sandbox.write(taskFiles({ ...STORY, b: { story: 's' } }));
    await tasks(sandbox, 'done', 'a');
    assert.deepEqual(namesIn(sandbox), [taskFile('a'), taskFile('s')]);
    assert.match((await sandbox.tackle('task', 'done', 'b')).stdout, /PAUSED in post-story/);
    assert.deepEqual(subjectsOf(sandbox), ['Work', 'feat: a']);
    sandbox.write({ mended: '' });
    assert.match(
      (await sandbox.tackle('task', 'done', 'b', '--include', '.')).stdout,
      /after: .*\n +feat: b/,
    );
    assert.deepEqual(namesIn(sandbox), [taskFile('b'), taskFile('s'), 'mended']);
  });

  for (const mode of ['semi-auto', 'auto'])
    it(`is not committed in ${mode} mode if its tests need a file that is left out, or kept open by one that breaks them`, async () => {
      const sandbox = await workflowProject({
        config: `mode: ${mode}\n`,
        board: mode === 'auto' ? STORY : { ...STORY, b: { story: 's' } },
        files: {
          '.gitignore': 'node_modules/\n',
          'node_modules/dep/index.js': '',
          'package.json': { scripts: { test: 'node --test' } },
          'half.js': '',
          'a.test.js': "require('dep'); require('./a.js'); require('./half.js');\n",
        },
      });
      const agent = new LoggedAgent(sandbox, 'one');
      await agent.task('start', 'a');
      await agent.write({ 'a.js': "require('./helper.js');\n" });
      sandbox.write({ 'helper.js': '' });
      assert.match((await agent.task('done', 'a')).stdout, /PAUSED.*passes only with helper.js, which/);
      assert.deepEqual(subjectsOf(sandbox), ['Work']);

      sandbox.write({ 'half.js': '(' });
      const { stdout } = await succeeds(agent.task('done', 'a', '--include', 'helper.js'));
      assert.match(stdout, /passed\. That was in a copy without half.js/);
      assert.deepEqual([filesIn(sandbox), sandbox.read('half.js')], [['a.js', 'helper.js'], '(']);
    });

  it("has a critical command of the user's check its commit, and takes in what a command rewrites", async () => {
    const sandbox = await workflowProject({
      config: `mode: semi-auto
hooks:
  post-task: {actions: [check, tidy, commit]}
actions:
  check: {run: sh a.sh, critical: true}
  tidy: {run: echo tidied >> a.txt, critical: true}
`,
    });
    const agent = new LoggedAgent(sandbox, 'one');
    await agent.task('start', 'a');
    await agent.write({ 'a.sh': 'test -f helper\n', 'a.txt': '' });
    sandbox.write({ helper: '', 'notes.txt': '' });
    assert.match((await agent.task('done', 'a')).stdout, /PAUSED.*passes only with helper, notes.txt, which/);
    assert.match((await succeeds(agent.task('done', 'a', '--include', 'helper'))).stdout, /It rewrote a.txt/);
    assert.deepEqual(filesIn(sandbox), ['a.sh', 'a.txt', 'helper']);
    assert.equal(sandbox.git('show', 'HEAD:a.txt'), 'tidied\n');
  });

  it('says that its commit is untested, if the tests run in no copy', async () => {
    const files = { Makefile: 'test:\n\ttest -d .tackle/state\n' };
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n', board: STORY, files });
    sandbox.write({ 'notes.txt': '' });
    const { stdout } = await succeeds(sandbox.tackle('task', 'done', 'a', '--exclude', '.'));
    assert.match(stdout, /test \(warning\): The commit is untested.*only with notes.txt/);
  });

  it('needs no answer from a script where nothing is committed', async () => {
    const sandbox = await workflowProject({ board: STORY });
    await tasks(sandbox, 'start', 'a');
    sandbox.write({ 'new.js': '' });
    assert.match((await succeeds(sandbox.tackle('task', 'done', 'a'))).stderr, /Not recorded: new.js/);
    assert.deepEqual(await statusesOf(sandbox), { s: 'done', a: 'done' });
  });

  it("writes nothing through the copy's links, and names a package that may link back", async () => {
    const files = {
      Makefile: 'test:\n\ttest -f vendor/lib.txt\n',
      'vendor/lib.txt': '1',
      'part/package.json': {},
    };
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n', board: STORY, files });
    sandbox.write({ 'vendor/lib.txt': '2', 'part/index.js': '' });
    const { stdout } = await succeeds(sandbox.tackle('task', 'done', 'a', '--exclude', '.'));
    assert.match(stdout, /test \(warning\): `make test` passed.*may still have led it to part\/index.js\./);
    assert.equal(sandbox.read('vendor/lib.txt'), '2');
  });

  it('is open again if its gate is killed', async () => {
    const sandbox = await workflowProject({ board: STORY, config: `actions:\n  test:\n    run: ${WAIT}\n` });
    await killedAmid(sandbox);
    assert.match(
      (await sandbox.tackle('task', 'next')).stdout,
      /^a +in_progress[^]*PAUSED in post-story.*killed/,
    );
    assert.match((await succeeds(sandbox.tackle('task', 'done', 'a'))).stdout, /post-story of s/);
    assert.doesNotMatch((await sandbox.tackle('task', 'next')).stdout, /PAUSED/);
  });

  for (const [next, mend] of Object.entries({
    command: (sandbox) => sandbox.tackle('task', 'list'),
    "commit of the user's": (sandbox) => sandbox.git('commit', '-m', 'Mine'),
  }))
    it(`has git's index mended by the next ${next}, if it is killed in its commit`, async () => {
      const sandbox = await workflowProject({ config: 'mode: semi-auto\n' });
      await succeeds(sandbox.tackle('install'));
      sandbox.git('commit', '--allow-empty', '-am', 'Install');
      sandbox.write({ '.git/hooks/post-commit': executable(`#!/bin/sh\n${WAIT}\n`), 'mine.txt': '' });
      sandbox.git('add', 'mine.txt');
      await killedAmid(sandbox);
      assert.match(sandbox.git('status', '--porcelain'), /^D {2}new\.txt/m);
      await mend(sandbox);
      assert.doesNotMatch(sandbox.git('status', '--porcelain'), /new\.txt|tasks/);
      assert.equal(sandbox.git('show', 'HEAD:new.txt'), 'work');
      assert.equal(sandbox.git('ls-files', 'mine.txt'), 'mine.txt\n');
      assert.equal((await statusesOf(sandbox)).a, 'done');
    });

  it('says once that the mode has ended with its session', async () => {
    const sandbox = await workflowProject({ board: { a: {}, b: {} } });
    const session = new PipedSession(sandbox);
    await session.fire('UserPromptSubmit', { prompt: 'Go' });
    await sandbox.tackle('hooks', 'mode', 'auto');
    await session.fire('SessionEnd');
    await eventually(async () => assert.equal((await jsonOf(sandbox, 'hooks')).mode, 'supervised'));
    assert.match(
      (await sandbox.tackle('task', 'done', 'a')).stdout,
      /mode auto was set for a session that has ended/,
    );
    assert.doesNotMatch((await sandbox.tackle('task', 'done', 'b')).stdout, /mode/);
  });
});
