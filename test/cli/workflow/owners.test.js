import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LoggedAgent } from '../../support/agent.js';
import { PipedSession } from '../../support/hooks.js';
import { installed, stepsOf, succeeds } from '../../support/installed.js';
import { taskFile, tasks, taskText } from '../../support/tasks.js';
import { CONFIG, filesIn, subjectsOf, taskFiles, workflowProject } from '../../support/workflow.js';

const board = { a: { priority: 'high' }, b: {}, c: { priority: 'low' } };
const nextOf = async (agent) => /^\w+/.exec((await agent.task('next')).stdout)[0];

describe("a task's owner", () => {
  it('keeps it from a second agent in the same checkout, until that takes it over', async () => {
    const sandbox = await workflowProject({ board });
    const [one, two] = [new LoggedAgent(sandbox, 'one'), new LoggedAgent(sandbox, 'two')];
    await one.task('start', 'a');
    assert.deepEqual([await nextOf(one), await nextOf(two)], ['a', 'b']);
    for (const command of ['start', 'done', 'fail'])
      assert.match(
        (await two.task(command, 'a')).stderr,
        /a is in progress by Claude Code one\..*--take-over/,
      );
    await succeeds(two.task('start', 'a', '--take-over'));
    assert.match((await one.task('done', 'a')).stderr, /by Claude Code two/);

    await one.task('start', 'b');
    await new PipedSession(sandbox, 'two').call('Read', {});
    assert.equal((await stepsOf(sandbox)).at(-1).task.id, 'a');
    assert.doesNotMatch(sandbox.git('diff'), /claude/i);
  });

  it('keeps it from another worktree, also once it is done, and only one of two that start at once gets it', async () => {
    const sandbox = await workflowProject({ board });
    sandbox.git('worktree', 'add', '-b', 'side', '../side');
    const agents = [new LoggedAgent(sandbox, 'one'), new LoggedAgent(sandbox, 'two', { cwd: '../side' })];
    const codes = await Promise.all(agents.map(async (agent) => (await agent.task('start', 'a')).code));
    assert.deepEqual(codes.toSorted(), [0, 1]);
    const [winner, loser] = codes[0] === 0 ? agents : agents.toReversed();
    await succeeds(winner.task('done', 'a'));
    assert.equal(await nextOf(loser), 'b');
    assert.match((await loser.task('start', 'a')).stderr, /a is done in the worktree \w+\./);
    sandbox.git('-C', winner.cwd, 'checkout', '.');
    assert.equal(await nextOf(loser), 'a');
  });

  it("does not go on past a story's end while another agent has the rest of it", async () => {
    const story = { s: { type: 'story' }, a: { story: 's' }, b: { story: 's' }, c: {} };
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n', board: story });
    await new LoggedAgent(sandbox, 'two').task('start', 'b');
    assert.match(
      (await new LoggedAgent(sandbox, 'one').task('done', 'a')).stdout,
      /pauses for the user after this story/,
    );
  });

  it('loses it when its session is cleared or its host dies, with the tasks pack alone too', async () => {
    const sandbox = await installed(taskFiles(board), undefined, '--pack', 'tasks');
    const [one, two] = [new LoggedAgent(sandbox, 'one'), new LoggedAgent(sandbox, 'two')];
    const host = spawn('sleep', ['300']);
    try {
      await new PipedSession(sandbox, 'one').fire('SessionStart', {}, { CLAUDE_PID: String(host.pid) });
      await one.task('start', 'a');
      assert.equal(await nextOf(two), 'b');
      await new PipedSession(sandbox, 'new').fire(
        'SessionStart',
        { source: 'clear' },
        { CLAUDE_PID: String(host.pid) },
      );
      await succeeds(new LoggedAgent(sandbox, 'new').task('start', 'a'));
      assert.equal(await nextOf(two), 'b');
    } finally {
      await (host.kill('SIGKILL'), once(host, 'exit'));
    }
    assert.match((await two.task('next')).stdout, /^a .*its session has ended/);
    await succeeds(two.task('start', 'a'));
  });
});

describe("a task's files", () => {
  const config = 'mode: semi-auto\n';
  const files = {
    'half.js': '1',
    'stashed.js': '1',
    'old.js': '1',
    'gone.js': '1',
    'mine.js': '1',
    'sed.js': '1',
  };
  let sandbox, agent;
  beforeEach(async () => {
    sandbox = await workflowProject({ config, board, files });
    agent = new LoggedAgent(sandbox, 'one');
  });

  it("are its owner's, and not the user's or another agent's", async () => {
    const other = new LoggedAgent(sandbox, 'two');
    sandbox.write({ 'stashed.js': '2' });
    sandbox.git('stash');
    await agent.task('start', 'a');
    await other.task('start', 'b');
    await agent.shell('echo one > generated.js');
    await agent.write({ 'new.js': '', 'scratch.js': '' });
    await other.write({ 'theirs.js': '' });
    await agent.shell('sed -i s/1/2/ sed.js && git mv old.js moved.js && rm gone.js scratch.js');
    await agent.shell('npm test', () => sandbox.write({ 'notes.txt': '', 'private.txt': '' }));
    await agent.task('show', 'a');
    sandbox.write({ 'half.js': '2' });
    sandbox.git('stash', 'pop');
    sandbox.remove('private.txt');

    const { stdout } = await succeeds(agent.task('done', 'a', '--include', 'sed.js'));
    const own = ['generated.js', 'gone.js', 'moved.js', 'new.js', 'old.js', 'sed.js'];
    assert.deepEqual([filesIn(sandbox), (await tasks(sandbox, 'show', 'a'))[0].files], [own, own]);
    for (const name of ['half.js', 'notes.txt', 'stashed.js'])
      assert.match(stdout, RegExp(`Left out.*${name}`));
    await succeeds(other.task('done', 'b'));
    assert.deepEqual(filesIn(sandbox), ['theirs.js']);
  });

  it("are asked about where they hold someone else's work too, or a long command may have written them", async () => {
    sandbox.write({ 'half.js': '2', 'mine.js': '2' });
    await agent.task('start', 'a');
    await agent.shell('./build', () => sandbox.write({ 'built.js': '' }), 2000);
    await agent.write({ 'half.js': '3', 'later.js': '', 'own.js': '' });
    await agent.shell('cp mine.js copy.js');
    sandbox.write({ 'later.js': 'by hand' });
    const { code, stderr } = await agent.task('done', 'a');
    assert.deepEqual(
      [code, (await tasks(sandbox, 'next', { env: agent.env }))[0].status],
      [1, 'in_progress'],
    );
    for (const words of [
      'half.js (it had',
      'copy.js, later.js (a command, a formatter or someone else',
      'built.js (perhaps',
    ])
      assert.ok(stderr.includes(words), `${words} in ${stderr}`);
    assert.match((await agent.task('done', 'a', '--include', 'typo.js')).stderr, /typo.js has not changed/);
    await succeeds(agent.task('done', 'a', '--include', 'built.js'));
    assert.deepEqual(filesIn(sandbox), ['built.js', 'own.js']);
  });

  it("are asked about where a person has edited before, between or during the owner's calls", async () => {
    await agent.task('start', 'a');
    sandbox.write({ 'half.js': '1 private', 'sed.js': '1 private', 'old.js': '1 private' });
    await agent.write({ 'half.js': '2 private', 'mine.js': 'a\nb', 'gone.js': '2', 'own.js': 'a' });
    sandbox.write({ 'mine.js': 'b\na' });
    sandbox.remove('gone.js');
    await agent.write({ 'mine.js': 'b\na\nc', 'own.js': 'a\nb' });
    await agent.shell('sed -i s/1/2/ sed.js && mv old.js moved.js');
    await agent.shell('./quick', () => sandbox.write({ 'notes.txt': '' }), 5);
    assert.match(
      (await agent.task('done', 'a')).stderr,
      /a\? gone.js, half.js, mine.js, moved.js, sed.js \(a command, .*\); notes.txt \(perhaps/,
    );
    const { stdout } = await succeeds(agent.task('done', 'a', '--exclude', '.'));
    assert.deepEqual(filesIn(sandbox), ['old.js', 'own.js']);
    assert.match(stdout, /Left out gone.js, half.js, mine.js, moved.js, notes.txt, sed.js/);
  });

  it('are asked about where only their style differs from what the owner wrote', async () => {
    await agent.task('start', 'a');
    await agent.write({ 'new.js': 'a=x=>"1"', 'blank.js': 'a\nb\n' });
    await agent.shell('npx prettier --write .', () => sandbox.write({ 'new.js': "a = (x) => '1';" }));
    sandbox.write({ 'blank.js': 'a\n\nb\n' });
    assert.match((await agent.task('done', 'a')).stderr, /a\? blank.js, new.js \(a command, a formatter/);
    await succeeds(agent.task('done', 'a', '--include', 'new.js'));
    assert.deepEqual(filesIn(sandbox), ['new.js']);
  });

  it('are not committed with what a person adds while the tests run, though they were included', async () => {
    sandbox.write({
      ...taskFiles({ s: { type: 'story' }, a: { story: 's' } }),
      [CONFIG]: `${config}hooks:\n  post-task: {actions: [idle, commit]}\nactions:\n  idle: {run: 'true'}\n`,
    });
    sandbox.git('add', CONFIG);
    sandbox.git('commit', '-m', 'Configure');
    await agent.task('start', 'a');
    await agent.write({ 'new.js': 'a', Makefile: 'test:\n\techo private >> new.js\n' });
    assert.match(
      (await agent.task('done', 'a', '--include', 'new.js')).stdout,
      /because new.js changed after the task was marked done/,
    );
    assert.deepEqual(subjectsOf(sandbox), ['Work', 'Configure']);
  });

  it('are asked about for a person, and for an agent with no log', async () => {
    for (const [id, options] of Object.entries({ a: {}, b: { env: agent.env } })) {
      await sandbox.tackle('task', 'start', id, options);
      sandbox.write({ [`${id}.js`]: '', [`${id}.txt`]: '' });
      assert.match(
        (await sandbox.tackle('task', 'done', id, options)).stderr,
        RegExp(`of ${id}\\? ${id}.js, ${id}.txt \\(`),
      );
      await succeeds(sandbox.tackle('task', 'done', id, '--include', `${id}.js`, options));
      assert.deepEqual(filesIn(sandbox), [`${id}.js`]);
    }
  });

  it('are committed on no other branch, and on no detached HEAD, without asking', async () => {
    await agent.task('start', 'a');
    await agent.write({ 'new.js': '' });
    sandbox.git('checkout', '--detach');
    assert.match((await agent.task('done', 'a')).stderr, /HEAD is detached/);
    sandbox.git('checkout', '-b', 'release');
    assert.match(
      (await agent.task('done', 'a')).stderr,
      /started on the branch \w+, and release is checked out/,
    );
    assert.deepEqual(subjectsOf(sandbox), ['Work']);
    await succeeds(agent.task('done', 'a', '--here'));
    assert.deepEqual(filesIn(sandbox, 'release'), ['new.js']);
  });

  it('are tested and committed in the worktree that the agent has entered', async () => {
    sandbox.write({ ...taskFiles({ s: { type: 'story' }, a: { story: 's' } }) });
    await agent.task('start', 'a');
    sandbox.git('worktree', 'add', '-b', 'side', '.claude/worktrees/side');
    agent.cwd = '.claude/worktrees/side';
    await agent.write({ 'new.js': '', Makefile: 'test:\n\ttest -f new.js\n' });
    assert.match((await succeeds(agent.task('done', 'a'))).stdout, /`make test` passed/);
    assert.deepEqual([filesIn(sandbox, 'side'), subjectsOf(sandbox)], [['Makefile', 'new.js'], ['Work']]);
  });

  it('are found for a task that 0.1.0 had in progress', async () => {
    const started = new Date().toISOString();
    sandbox.write({ 'mine.js': '2' });
    await agent.shell('true');
    const since = {
      timeMs: Date.now(),
      head: sandbox.git('rev-parse', 'HEAD').trim(),
      files: [['mine.js', '1 1', 1]],
    };
    sandbox.write({
      [taskFile('a')]: taskText({
        title: 'a',
        status: 'in_progress',
        started,
        updated: started,
        files: '[deleted.txt, new.js, notes.txt]',
      }),
      '.tackle/state/tracked-tasks.json': [{ id: 'a', started, since }],
    });
    await agent.write({ 'new.js': '' });
    sandbox.write({ 'notes.txt': '' });
    assert.match((await agent.task('done', 'a')).stderr, /of a\? notes.txt \(/);
    await succeeds(agent.task('done', 'a', '--exclude', '.'));
    assert.deepEqual(
      [filesIn(sandbox), (await tasks(sandbox, 'show', 'a'))[0].files],
      [['new.js'], ['new.js']],
    );
  });
});
