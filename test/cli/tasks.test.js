import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { findOnPath } from '../../scripts/lib/run.js';
import { jsonOf, snapshot } from '../support/installed.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { addTask, commitAll, taskFile, tasks, taskText } from '../support/tasks.js';

describe('tackle task', () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  const run = async (...args) => (await tasks(sandbox, ...args))[0];
  const statusOf = async (...ids) => {
    const all = await tasks(sandbox, 'list');
    return ids.map((id) => all.find((task) => task.id === id).status).join(' ');
  };
  async function refuses(message, ...args) {
    const before = snapshot(sandbox.path('.tackle/tasks'));
    const { code, stderr } = await sandbox.tackle('task', ...args);
    assert.equal(code, 1);
    assert.match(stderr, message);
    assert.deepEqual(snapshot(sandbox.path('.tackle/tasks')), before);
  }

  it('refuses every password that a failure would redact, however weak or local', async () => {
    const { id } = await run('add', 'One');
    for (const text of [
      'password = "Latest7kq2Lm"',
      'postgres://app:Xy7kq2Lm9z@db:5432/app',
      'password="wombat in orbit"',
      'mysql -ptest1234',
    ]) {
      await refuses(/seems to hold a secret/, 'add', text);
      assert.match((await run('fail', id, '--reason', text)).reason, /\[redacted\]/);
    }
  });

  it('keeps a title that only sounds like a secret, or links to a random id', async () => {
    for (const title of [
      'Forgot password: Safari17+ hangs',
      'Build https://www.figma.com/file/Zr3Kd9Lm2Xv7Tn4Bw6Yc1Q',
      'Use password=wombat tackle:allow-secret',
    ])
      assert.equal((await run('add', title)).title, title);
  });

  it('takes a task through its life, in one Markdown file', async () => {
    const { id, path } = await run(
      'add',
      'Fix: the café #1',
      '--type',
      'bug',
      '--priority',
      'low',
      '--step',
      'Look',
      '--criterion',
      'It works',
    );
    assert.match(path, /^\.tackle\/tasks\/t-\w{6}-fix-the-cafe-1\.md$/);
    const statuses = [];
    for (const [command, ...flags] of [
      ['start'],
      ['fail', '--reason', 'No luck'],
      ['unblock'],
      ['block'],
      ['start'],
      ['update', '--priority', 'high'],
      ['done', '--notes', 'Mended'],
    ]) {
      statuses.push((await run(command, id.toUpperCase(), ...flags)).status);
    }
    assert.deepEqual(statuses, [
      'in_progress',
      'blocked',
      'pending',
      'blocked',
      'in_progress',
      'in_progress',
      'done',
    ]);
    const { title, type, priority, body, created, completed } = await run('show', id);
    assert.deepEqual([title, type, priority, created < completed], ['Fix: the café #1', 'bug', 'high', true]);
    assert.equal(
      body,
      '## Steps\n\n- [ ] Look\n\n## Acceptance criteria\n\n- [ ] It works\n\n## Notes\n\n- Failed: No luck\n- Mended',
    );
  });

  it('lists by status, priority and age', async () => {
    for (const [title, priority] of [
      ['old', 'medium'],
      ['low', 'low'],
      ['new', 'medium'],
      ['high', 'high'],
    ])
      await addTask(sandbox, title, '--priority', priority);
    await run('start', (await tasks(sandbox, 'list', '--priority', 'low'))[0].id);
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ title }) => title),
      ['low', 'high', 'old', 'new'],
    );
  });

  it('lists only the first of the open tasks, unless it is asked for all', async () => {
    const fields = (index) => ({ title: 'Work', status: index < 40 ? 'pending' : 'done' });
    sandbox.write(
      Object.fromEntries(
        Array.from({ length: 100 }, (_, index) => [taskFile(`t${index}`), taskText(fields(index))]),
      ),
    );
    const lines = async (...args) =>
      (await sandbox.tackle('task', 'list', ...args)).stdout.trim().split('\n');
    assert.deepEqual((await lines()).slice(30), ['Not shown: 10 more and 60 done. --all lists them.']);
    assert.equal((await lines('--all')).length, 100);
  });

  it('deletes a task, which then blocks no other, but no story with tasks', async () => {
    const story = await addTask(sandbox, 'Story', '--type', 'story');
    const { id, path } = await run('add', 'A', '--story', story);
    const waiting = await addTask(sandbox, 'B', '--blocked-by', id);
    await refuses(/has tasks of its own/, 'delete', story);
    await run('delete', id);
    assert.deepEqual([sandbox.has(path), (await run('show', waiting)).blockedBy], [false, []]);
  });

  it('has a story and its epic done when all their children are, and open again with a new one', async () => {
    const epic = await addTask(sandbox, 'Epic', '--type', 'epic');
    const story = await run('add', 'Story', '--type', 'story', '--epic', epic);
    const [a, b] = [
      await addTask(sandbox, 'A', '--story', story.id),
      await addTask(sandbox, 'B', '--story', story.id),
    ];
    await run('done', a);
    await refuses(new RegExp(`These are not: ${b}`), 'done', story.id);
    assert.equal(await statusOf(story.id, epic), 'in_progress in_progress');
    await run('done', b);
    assert.equal(await statusOf(story.id, epic), 'done done');
    assert.match(sandbox.read(story.path), /^status: done$/m);
    await addTask(sandbox, 'C', '--story', story.id);
    assert.equal(await statusOf(story.id, epic), 'in_progress in_progress');
  });

  it('has a task blocked until its blockers are done', async () => {
    const first = await addTask(sandbox, 'First');
    const second = await addTask(sandbox, 'Second', '--blocked-by', first);
    assert.equal(await statusOf(second), 'blocked');
    await run('done', first);
    assert.equal(await statusOf(second), 'pending');
  });

  it('refuses a cycle or an unknown id, and says which', async () => {
    const story = await addTask(sandbox, 'Story', '--type', 'story');
    const a = await addTask(sandbox, 'A', '--story', story);
    const b = await addTask(sandbox, 'B', '--blocked-by', a);
    await refuses(new RegExp(`cycle: ${a} → ${b} → ${a}`), 'update', a, '--blocked-by', b);
    await refuses(/cycle/, 'block', a, '--by', a);
    await refuses(/cycle/, 'block', a, '--by', story);
    await refuses(/cycle/, 'add', 'C', '--story', story, '--blocked-by', story);
    await refuses(/not story/, 'add', 'C', '--story', a);
    for (const args of [['add', 'C', '--blocked-by'], ['add', 'C', '--epic'], ['start'], ['show']])
      await refuses(/There is no task \.\.\/nope/, ...args, '../nope');
  });

  it('unblocks of the blockers named, or else of all and of the reason', async () => {
    const [a, b] = [await addTask(sandbox, 'A'), await addTask(sandbox, 'B')];
    const id = await addTask(sandbox, 'Waiting');
    await run('block', id, '--by', `${a},${b}`, '--reason', 'Later');
    const standing = ({ status, blockedBy, reason }) => [status, blockedBy, reason ?? undefined];
    assert.deepEqual(standing(await run('unblock', id, '--by', a)), ['blocked', [b], 'Later']);
    assert.deepEqual(standing(await run('unblock', id)), ['pending', [], undefined]);
  });

  it('keeps hand edits through every command', async () => {
    const mine = ['# Mine.', 'title: By hand # why', 'owner:   me', '---', 'My *own* text.'];
    sandbox.write({ [taskFile('mine')]: `\ufeff---\r\n${mine.join('\r\n')}\r\n` });
    for (const command of ['start', 'block', 'unblock', 'fail', 'done']) await run(command, 'mine');
    await run('update', 'mine', '--type', 'chore', '--notes', 'More');
    const lines = sandbox.read(taskFile('mine')).split('\r\n');
    assert.deepEqual(
      lines.filter((line) => mine.includes(line)),
      mine,
    );
    assert.ok(lines[0] === '\ufeff---' && !lines.join('').includes('\n'));
  });

  it('loses nothing with twenty writers at once', async () => {
    const id = await addTask(sandbox, 'Shared');
    await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        Promise.all([run('update', id, '--notes', `note ${index}`), run('add', 'Same')]),
      ),
    );
    assert.equal(new Set((await run('show', id)).body.match(/note \d+/g)).size, 20);
    assert.equal((await tasks(sandbox, 'list')).length, 21);
  });

  it('lets two branches add the same task and merge', async () => {
    await addTask(sandbox, 'Base');
    commitAll(sandbox);
    for (const branch of ['one', 'two']) {
      sandbox.git('checkout', '-b', branch, branch === 'one' ? 'HEAD' : 'HEAD~');
      await addTask(sandbox, 'Same');
      commitAll(sandbox);
    }
    sandbox.git('merge', 'one');
    assert.equal((await tasks(sandbox, 'list')).length, 3);
  });

  it('gives a bad file a diagnostic, and loads the others', async () => {
    sandbox.write({
      [taskFile('a')]: taskText({ title: 'A', 'blocked-by': '[b, gone]' }),
      [taskFile('b')]: taskText({ title: 'B', 'blocked-by': 'a' }),
      [taskFile('copy')]: taskText({ id: 'a', title: 'A' }),
      [taskFile('status')]: taskText({ title: 'C', status: 'soon' }),
      [taskFile('syntax')]: taskText({ id: 'd', title: 'Fix: this' }),
      [taskFile('README')]: 'About these.',
    });
    const { findings } = await jsonOf(sandbox, 'check');
    assert.deepEqual(
      findings.map(({ file, line, severity }) => `${file.slice(14)}:${line} ${severity}`),
      [
        'a.md:3 warning',
        'a.md:3 warning',
        'b.md:3 warning',
        'copy.md:1 error',
        'status.md:3 error',
        'syntax.md:3 error',
      ],
    );
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ id }) => id),
      ['a', 'b'],
    );
    assert.equal((await run('unblock', 'b')).status, 'pending');
    await refuses(/copy\.md must be fixed first/, 'done', 'a');
    await refuses(/status must be one of/, 'start', 'status');
  });

  it('keeps the story and the dependents of a bad file waiting', async () => {
    const story = await addTask(sandbox, 'Story', '--type', 'story');
    const [good, bad] = [
      await run('add', 'Good', '--story', story),
      await run('add', 'Bad', '--story', story),
    ];
    const waiting = await addTask(sandbox, 'Waiting', '--blocked-by', bad.id);
    sandbox.edit(bad.path, (text) => text.replace('medium', 'urgent'));
    await run('done', good.id);
    assert.equal(await statusOf(story, waiting), 'in_progress blocked');
  });

  it('lets two branches each finish a part of one story, and merge', async () => {
    const story = await addTask(sandbox, 'Story', '--type', 'story');
    const parts = [
      await addTask(sandbox, 'A', '--story', story),
      await addTask(sandbox, 'B', '--story', story),
    ];
    commitAll(sandbox);
    for (const [index, id] of parts.entries()) {
      sandbox.git('checkout', '-b', id, `HEAD~${index}`);
      await run('done', id);
      commitAll(sandbox);
    }
    sandbox.git('merge', parts[0]);
    assert.equal(await statusOf(story), 'done');
  });

  it('keeps an edit that is saved while it runs', async () => {
    const { id, path } = await run('add', 'Work');
    commitAll(sandbox);
    await run('start', id);
    sandbox.write({
      '~/bin/git': executable(
        `#!/bin/sh\necho 'Saved meanwhile.' >> '${sandbox.path(path)}'\nexec ${findOnPath('git')} "$@"\n`,
      ),
    });
    await sandbox.tackle('task', 'done', id, {
      env: { PATH: `${sandbox.path('~/bin')}:${sandbox.variables.PATH}` },
    });
    assert.match(sandbox.read(path), /status: done[^]*Saved meanwhile/);
  });

  it('goes on with other tasks when one in progress cannot be rewritten', async () => {
    const { id, path } = await run('add', 'Work');
    await run('start', id);
    sandbox.write({ [path]: Buffer.from(`${sandbox.read(path)}é`, 'latin1'), 'a.js': '' });
    assert.equal((await run('add', 'Another')).status, 'pending');
  });

  it('goes on with other tasks when one in progress is read-only', async () => {
    const { id, path } = await run('add', 'Work');
    await run('start', id);
    const before = sandbox.read(path);
    chmodSync(sandbox.path(path), 0o444);
    sandbox.write({ 'a.js': '' });
    assert.equal((await run('add', 'Another')).status, 'pending');
    assert.equal(sandbox.read(path), before);
  });

  it('records files in a submodule, and after git has come', async () => {
    const library = new Sandbox({ 'a.js': '' });
    commitAll(library);
    const [early, late] = [await addTask(sandbox, 'Early'), await addTask(sandbox, 'Late')];
    await run('start', early);
    sandbox.git('init');
    sandbox.write({ 'b.js': '' });
    assert.deepEqual((await run('done', early, '--include', '.')).files, ['b.js']);
    sandbox.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.project, 'lib');
    commitAll(sandbox);
    await run('start', late);
    sandbox.write({ 'lib/a.js': 'changed' });
    assert.deepEqual((await run('done', late, '--include', '.')).files, ['lib/a.js']);
  });

  it('writes through no link that leaves the project', async () => {
    for (const folder of ['.tackle', '~/out']) mkdirSync(sandbox.path(folder));
    symlinkSync(sandbox.path('~/out'), sandbox.path('.tackle/tasks'));
    assert.match((await sandbox.tackle('task', 'add', 'A')).stderr, /out of the project/);
    assert.deepEqual(readdirSync(sandbox.path('~/out')), []);
  });

  for (const [setting, prepare] of [
    ['in a repository', () => commitAll(sandbox)],
    ['before the first commit', () => sandbox.git('init')],
    ['in a folder of a repository', () => sandbox.git('init', '..')],
    ['without git', () => {}],
  ]) {
    it(`records the files that a person says are its own, ${setting}`, async () => {
      sandbox.write({
        'clean.js': '1',
        'edited.js': '1',
        'deleted.js': '1',
        'dirty.js': '1',
        'dirtier.js': '1',
      });
      const id = await addTask(sandbox, 'Work');
      prepare();
      sandbox.write({ 'dirty.js': '2', 'dirtier.js': '2' });
      await run('start', id);
      sandbox.write({ 'edited.js': '3', 'dirtier.js': '3', 'new dir/é.js': '3' });
      sandbox.remove('deleted.js');
      if (setting === 'in a repository') sandbox.git('commit', '-m', 'Part', 'edited.js', 'deleted.js');
      sandbox.write({ 'late.js': '4' });
      const gone = setting === 'in a repository' ? ['deleted.js'] : [];
      const expected = [...gone, 'dirtier.js', 'edited.js', 'late.js', 'new dir/é.js'];
      assert.match((await sandbox.tackle('task', 'done', id)).stderr, /Not recorded: .*late\.js/);
      assert.deepEqual((await run('show', id)).files, []);
      await run('done', id, '--include', '.', '--include', 'dirtier.js', '--include', 'edited.js');
      sandbox.write({ 'after.js': '5' });
      assert.deepEqual((await run('show', id)).files, expected);
    });
  }
});
