import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { PipedSession } from '../support/hooks.js';
import { installed, jsonOf, snapshot, stepsOf, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { addTask, commitAll, taskFile, tasks, taskText } from '../support/tasks.js';

const SCRIPTS = { SessionStart: 'session-start', UserPromptSubmit: 'prompt-submit', Stop: 'stop' };

describe('the task hooks', () => {
  let sandbox, session;
  const asAgent = () => ({ env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: session.id } });
  beforeEach(async () => {
    sandbox = await installed({ 'a.js': '' });
    session = new PipedSession(sandbox);
    commitAll(sandbox);
  });
  async function said(event, fields) {
    const answer = await session.answerOf(SCRIPTS[event], event, fields);
    return answer.systemMessage ?? answer.hookSpecificOutput?.additionalContext ?? '';
  }

  it("stay under the host's cap with 5,000 tasks and endless notes and preferences", async () => {
    const fields = (index) => ({
      title: `Task ${index} ${'long '.repeat(60)}`,
      status: index % 2 ? 'pending' : 'in_progress',
      priority: index === 4999 ? 'high' : 'low',
    });
    sandbox.write(
      Object.fromEntries(
        Array.from({ length: 5000 }, (_, index) => [taskFile(`t${index}`), taskText(fields(index))]),
      ),
    );
    sandbox.write({
      'PROJECT_NOTES.md': 'Note. '.repeat(1e5),
      '.tackle/hooks.yaml': `preferences:\n${'  - Be brief.\n'.repeat(2000)}`,
    });
    const text = await said('SessionStart');
    assert.ok(text.length < 8000);
    assert.match(
      text,
      /and 2492 more[^]*pending tasks:\n- t4999 [^]*Be brief[^]*The rest is in PROJECT_NOTES\.md/,
    );
  });

  it('follow hand edits, and get by a bad file and a damaged index', async () => {
    sandbox.write({ [taskFile('a')]: taskText({ title: 'One' }), [taskFile('bad')]: 'No.' });
    assert.match(await said('SessionStart'), /"One"[^]*1 task file could not be read/);
    sandbox.edit(taskFile('a'), (text) => text.replace('One', 'Two'));
    assert.match(await said('SessionStart'), /"Two"/);
    sandbox.write({ '.tackle/state/task-index-1.json': '{"' });
    assert.match(await said('SessionStart'), /"Two"/);
  });

  it('hand the model no file from outside the project', async () => {
    sandbox.write({ '~/secret': 'canary' });
    symlinkSync(sandbox.path('~/secret'), sandbox.path('.tackle/PROJECT_NOTES.md'));
    assert.equal(await said('SessionStart'), '');
  });

  async function edit(...names) {
    for (const name of names) {
      sandbox.write({ [name]: 'changed' });
      await session.call('Write', { file_path: sandbox.path(name) });
    }
  }

  it('flag what git says has changed, without the activity pack', async () => {
    const alone = await installed(
      { [taskFile('a')]: taskText({ title: 'A' }) },
      undefined,
      '--pack',
      'tasks',
    );
    commitAll(alone);
    const piped = new PipedSession(alone);
    await piped.fire('SessionStart');
    alone.write({ 'a.js': '' });
    assert.match((await piped.fire('Stop'))[0].stdout, /no task: a\.js/);
  });

  it('flag source files that changed in this session and that no task covers, each once', async () => {
    const [earlier, now] = [await addTask(sandbox, 'Earlier'), await addTask(sandbox, 'Now')];
    await tasks(sandbox, 'start', earlier);
    sandbox.write({ 'a.js': 'earlier', 'dirty.js': '' });
    await tasks(sandbox, 'done', earlier);
    await said('SessionStart', { source: 'startup' });
    await tasks(sandbox, 'start', now);
    await edit('covered.js');
    await tasks(sandbox, 'done', now);
    assert.equal(await said('Stop'), '');

    await edit('a.js', 'README.md', '~/outside.js');
    sandbox.write({ 'the-users.js': '' });
    await said('SessionStart', { source: 'compact' });
    assert.match(await said('Stop'), /no task: a\.js\.$/);
    await edit('a.js');
    sandbox.write({ 'new.py': '' });
    await session.call('Bash', { command: 'echo > new.py' });
    assert.match(await said('Stop'), /no task: new\.py\.$/);
    assert.equal(await said('Stop'), '');
  });

  it('flag nothing in a project that has no tasks', async () => {
    await said('SessionStart');
    await said('Stop');
    await edit('a.js');
    assert.equal(await said('Stop'), '');
  });

  it('record the files and steps of a task that was started by hand', async () => {
    sandbox.write({ [taskFile('a')]: taskText({ title: 'By hand', status: 'in_progress' }) });
    await said('UserPromptSubmit', { prompt: 'Go on.' });
    const write = await session.start('Write', { file_path: sandbox.path('a.js') });
    sandbox.write({ 'a.js': 'changed' });
    await write.succeed(60_000);
    await tasks(sandbox, 'done', 'a', asAgent());
    assert.match(sandbox.read(taskFile('a')), /^files:\n {2}- a\.js$/m);
    assert.deepEqual((await stepsOf(sandbox))[0].task, { id: 'a', title: 'By hand' });
  });

  it("leave another branch's copy of a task alone, and go on with it back on its own", async () => {
    const id = await addTask(sandbox, 'Work');
    commitAll(sandbox);
    sandbox.git('checkout', '-b', 'feature');
    await tasks(sandbox, 'start', id);
    sandbox.write({ 'feature.js': '' });
    commitAll(sandbox);
    sandbox.git('checkout', '-');
    sandbox.write({ 'hotfix.js': '' });
    commitAll(sandbox);
    await said('Stop');
    assert.equal(sandbox.git('status', '--porcelain'), '');
    sandbox.git('checkout', 'feature');
    assert.deepEqual((await tasks(sandbox, 'done', id, '--include', '.'))[0].files, ['feature.js']);
  });

  it("give a teammate's task no file until it is started here", async () => {
    sandbox.write({
      [taskFile('a')]: taskText({ title: 'Theirs', status: 'in_progress', started: '2026-01-01' }),
    });
    await said('SessionStart');
    await edit('mine.js');
    assert.match(await said('Stop'), /no task: mine\.js/);
    await tasks(sandbox, 'start', 'a');
    sandbox.write({ 'ours.js': '' });
    assert.deepEqual((await tasks(sandbox, 'done', 'a', '--include', '.'))[0].files, ['ours.js']);
  });

  it('do not remind of a task while the agent asks a question, or of one that the user has finished since', async () => {
    const id = await addTask(sandbox, 'Work');
    await tasks(sandbox, 'start', id, asAgent());
    assert.equal(await said('Stop', { last_assistant_message: 'Which rate?\n\n1. Net\n2. Gross' }), '');
    assert.match(await said('Stop'), /Still in progress/);
    await tasks(sandbox, 'done', id);
    assert.equal(await said('UserPromptSubmit', { prompt: 'Thanks.' }), '');
  });

  it("have their say while a killed writer's lock is in the way", async () => {
    await tasks(sandbox, 'start', await addTask(sandbox, 'Work'), asAgent());
    await said('SessionStart');
    sandbox.write({
      [taskFile('b')]: taskText({ title: 'B', status: 'in_progress' }),
      '.tackle/state/tasks.lock/x': '',
    });
    assert.match(await said('Stop'), /^Still in progress[^\n]*$/);
  });

  it('read notes in UTF-16, and say when the preferences do not parse', async () => {
    sandbox.write({
      'PROJECT_NOTES.md': Buffer.from('\ufeffCafé.\r\n', 'utf16le'),
      '.tackle/hooks.yaml': 'preferences: a: b',
    });
    assert.match(await said('SessionStart'), /does not parse[^]*\nCafé\.$/);
  });

  it('suggest no task that is blocked, done or under way, and keep no prompt', async () => {
    const id = await addTask(sandbox, 'Fix the login bug');
    const ask = () => said('UserPromptSubmit', { prompt: 'logins are buggy, fixing needed, canary' });
    assert.match(await ask(), new RegExp(`start ${id}`));
    for (const command of ['block', 'start', 'done']) {
      await tasks(sandbox, command, id);
      assert.equal(await ask(), '');
    }
    assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle'))), /canary/);
  });

  it('still brief the agent where no state can be written', async () => {
    sandbox.write({
      '.tackle/state': '',
      [taskFile('a')]: taskText({ title: 'One', status: 'in_progress' }),
    });
    assert.match(await said('SessionStart'), /"One"/);
  });

  it('leave no trace in a dry run', async () => {
    sandbox.write({ [taskFile('a')]: taskText({ title: 'One', status: 'in_progress' }) });
    const before = snapshot(sandbox.path('.tackle'));
    assert.match((await jsonOf(sandbox, 'hooks run stop --event Stop')).toUser, /Still in progress/);
    assert.deepEqual(snapshot(sandbox.path('.tackle')), before);
  });

  for (const [pack, isBriefed, isLogged] of [
    ['activity', false, true],
    ['tasks', true, false],
  ]) {
    it(`do only their part for the pack ${pack} where that is all that is installed`, async () => {
      sandbox = new Sandbox({ [taskFile('a')]: taskText({ title: 'One' }) });
      session = new PipedSession(sandbox);
      await succeeds(sandbox.tackle('install', '--pack', pack));
      assert.deepEqual(
        [(await said('SessionStart')) !== '', sandbox.has('.tackle/state/activity')],
        [isBriefed, isLogged],
      );
    });
  }
});
