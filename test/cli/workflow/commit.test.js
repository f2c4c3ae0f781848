import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { succeeds } from '../../support/installed.js';
import { executable, Sandbox } from '../../support/sandbox.js';
import { commitAll, tasks } from '../../support/tasks.js';
import {
  actionOf,
  CONFIG,
  filesIn,
  subjectsOf,
  taskFiles,
  TOKEN,
  work,
  workflowProject,
} from '../../support/workflow.js';

const config = 'mode: semi-auto\n';
const dirtyIn = (sandbox) =>
  sandbox.git('status', '--porcelain', '--', '.', ':!.tackle').trimEnd().split('\n').filter(Boolean);

describe('the commit action', () => {
  it("commits the task's new, changed, moved and deleted files, whatever their names, and nothing else", async () => {
    const odd = [
      '-n',
      'a b "c".txt',
      'line\nbreak',
      '*',
      ':(top)x',
      '[a].txt',
      '日本語.txt',
      '$(touch pwned)',
    ];
    const sandbox = await workflowProject({
      config,
      board: { s: { type: 'story' }, a: { title: 'Fix the `tax` rate', type: 'bug', story: 's' } },
      files: {
        'changed.txt': '1',
        'gone.txt': '1',
        'old.txt': 'moved',
        folder: '1',
        'a.txt': '1',
        'half.txt': '1',
        '.gitignore': '*.log\n',
      },
    });
    sandbox.write({ 'half.txt': '2', 'staged.txt': '1' });
    sandbox.git('add', 'half.txt', 'staged.txt');
    sandbox.write({ 'half.txt': '3', 'a.txt': '2' });
    const staged = sandbox.git('diff', '--cached', '--raw', '--no-abbrev');

    await tasks(sandbox, 'start', 'a');
    sandbox.remove('gone.txt');
    sandbox.remove('folder');
    sandbox.git('mv', 'old.txt', 'new.txt');
    symlinkSync('nowhere', sandbox.path('link'));
    sandbox.write({
      'changed.txt': '2',
      'new.txt': 'edited',
      'folder/in.txt': '',
      'x.log': '',
      ...Object.fromEntries(odd.map((name) => [name, '1'])),
    });
    await succeeds(sandbox.tackle('task', 'done', 'a', '--include', '.'));

    assert.deepEqual(
      filesIn(sandbox),
      [...odd, 'changed.txt', 'folder', 'folder/in.txt', 'gone.txt', 'link', 'new.txt', 'old.txt'].sort(),
    );
    assert.equal(
      sandbox.git('log', '-1', '--format=%B').trim(),
      'fix: fix the `tax` rate\n\nTask: a\nStory: s',
    );
    assert.equal(sandbox.git('diff', '--cached', '--raw', '--no-abbrev'), staged);
    assert.deepEqual(dirtyIn(sandbox), [' M a.txt', 'MM half.txt', 'A  staged.txt']);
    for (const id of ['a', 's'])
      assert.match(sandbox.git('show', `HEAD:.tackle/tasks/${id}.md`), /status: done/);
  });

  it('leaves out, and names, secrets, earlier changes and what is staged apart', async () => {
    const sandbox = await workflowProject({
      config,
      board: { a: {}, b: {} },
      files: { 'dirty.txt': '1', 'part.txt': '1', 'untracked.txt': '1' },
    });
    sandbox.write({ 'dirty.txt': '2' });
    await tasks(sandbox, 'start', 'a');
    sandbox.write({
      'own.txt': '',
      'dirty.txt': '3',
      'key.js': `const t = '${TOKEN}';`,
      '.env': 'A=1',
      'part.txt': '2',
    });
    sandbox.git('add', 'part.txt');
    sandbox.git('rm', '--cached', 'untracked.txt');
    sandbox.write({ 'part.txt': '3' });
    const { stdout } = await sandbox.tackle('task', 'done', 'a', '--include', '.');
    assert.ok(stdout.includes((await actionOf(sandbox, 'commit')).message), 'The history names them too.');

    assert.deepEqual(filesIn(sandbox), ['own.txt']);
    for (const words of [
      'dirty.txt (excluded',
      'key.js (secrets',
      '.env (a kind',
      'part.txt, untracked.txt (staged',
    ])
      assert.ok(stdout.includes(words), `${words} in ${stdout}`);
    assert.equal(sandbox.git('show', ':part.txt'), '2');
  });

  it('commits a removal though the path is still on disk', async () => {
    const sandbox = await workflowProject({
      config,
      files: { 'lib/in.txt': '1', '.env': 'A=1' },
    });
    await tasks(sandbox, 'start', 'a');
    renameSync(sandbox.path('lib'), sandbox.path('new-lib'));
    symlinkSync('new-lib', sandbox.path('lib'));
    sandbox.git('rm', '--cached', '.env');
    sandbox.write({ '.gitignore': '.env\n' });
    await tasks(sandbox, 'done', 'a', '--include', '.');
    assert.deepEqual(filesIn(sandbox), ['.env', '.gitignore', 'lib', 'lib/in.txt', 'new-lib/in.txt']);
    assert.deepEqual([sandbox.read('.env'), sandbox.git('diff', '--cached')], ['A=1', '']);

    await work(sandbox, 'a', { 'more.txt': '' });
    assert.deepEqual(filesIn(sandbox), ['more.txt']);
  });

  it('says why nothing was committed, if git cannot stage a file', async () => {
    const sandbox = await workflowProject({
      config,
      board: { a: {}, b: {} },
      files: { '.gitattributes': 'new.txt filter=broken\n' },
    });
    sandbox.git('config', 'filter.broken.required', 'true');
    assert.match(
      (await work(sandbox, 'a', { 'new.txt': '1' })).stdout,
      /Nothing was committed.*\n.*filter 'broken' failed/,
    );
  });

  it("runs the user's git hooks, leaves the index alone if one refuses, and commits all on a retry", async () => {
    const sandbox = await workflowProject({ config });
    sandbox.write({
      '.git/hooks/commit-msg': executable('#!/bin/sh\n[ -f ok ] || { echo Not today; exit 1; }\n'),
    });
    const index = readFileSync(sandbox.path('.git/index'));
    const { code, stdout } = await work(sandbox, 'a', { 'new.txt': '' });
    assert.deepEqual([code, subjectsOf(sandbox)], [1, ['Work']]);
    assert.match(stdout, /^a +blocked[^]*commit \(failed\).*\n +Not today[^]*PAUSED/);
    assert.ok(readFileSync(sandbox.path('.git/index')).equals(index));

    await work(sandbox, 'a', { ok: '' });
    assert.deepEqual(filesIn(sandbox), ['new.txt', 'ok']);
    // Once its work is committed, a change to the same file before it is reopened is somebody else's.
    sandbox.write({ 'new.txt': 'theirs' });
    await work(sandbox, 'a', { 'more.txt': '' });
    assert.deepEqual(filesIn(sandbox), ['more.txt']);
  });

  it("starts no file monitor that the repository names, and lets the user's hooks push and sign", async () => {
    const sandbox = await workflowProject({ config });
    const signature = '-----BEGIN PGP SIGNATURE-----\\nmade up\\n-----END PGP SIGNATURE-----\\n';
    sandbox.write({
      '~/monitor': executable('#!/bin/sh\ntouch ~/monitored; exit 1\n'),
      '~/sign': executable(
        `#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; printf '%b' '${signature}'\n`,
      ),
      '.git/hooks/post-commit': executable('#!/bin/sh\ngit push --quiet ~/backup.git HEAD:refs/heads/copy\n'),
    });
    sandbox.git('init', '--bare', sandbox.path('~/backup.git'));
    sandbox.git('config', 'core.fsmonitor', sandbox.path('~/monitor'));
    sandbox.git('config', 'gpg.program', sandbox.path('~/sign'));
    sandbox.git('config', 'commit.gpgSign', 'true');
    await work(sandbox, 'a', { 'new.txt': '' });
    assert.equal(sandbox.has('~/monitored'), false);
    const pushed = sandbox.git('-C', sandbox.path('~/backup.git'), 'cat-file', 'commit', 'copy');
    assert.match(pushed, /^gpgsig -----BEGIN PGP[^]*feat: a/m);
  });

  it('takes no file that the user saves while the task is on its way to the commit', async () => {
    const save = `echo mine >> a.txt; echo "{\\"$PWD/a.txt\\": $(date +%s)999}" > .tackle/state/saves.json`;
    const sandbox = await workflowProject({
      config: `${config}hooks:\n  post-task: {actions: [save, commit]}\nactions:\n  save:\n    run: |\n      ${save}\n`,
    });
    assert.match(
      (await work(sandbox, 'a', { 'a.txt': '' })).stdout,
      /a\.txt changed after the task was marked done/,
    );
    assert.deepEqual(subjectsOf(sandbox), ['Work']);
  });

  it('keeps a commit that someone makes while it prepares its own', async () => {
    const sandbox = await workflowProject({ config, files: { '.gitattributes': 'new.txt filter=race\n' } });
    // Git runs the filter as the task's file is staged.
    const race =
      '[ -n "$GIT_INDEX_FILE" ] && mkdir .git/raced && touch theirs.txt && unset GIT_INDEX_FILE && git add theirs.txt && git commit -qnm Theirs >&2; cat';
    sandbox.git('config', 'filter.race.clean', race);
    await work(sandbox, 'a', { 'new.txt': 'text' });
    assert.deepEqual([subjectsOf(sandbox), filesIn(sandbox)], [['Work', 'Theirs', 'feat: a'], ['new.txt']]);
  });

  it('leaves no lock behind when a git hook runs past the timeout', async () => {
    const sandbox = await workflowProject({ config: `${config}actions:\n  commit:\n    timeout: 1\n` });
    sandbox.write({ '.git/hooks/commit-msg': executable('#!/bin/sh\nsleep 60\n') });
    assert.match((await work(sandbox, 'a', { 'new.txt': '' })).stdout, /past its timeout of 1 s/);
    assert.deepEqual(
      readdirSync(sandbox.path('.git')).filter((name) => /lock|tackle-index/.test(name)),
      [],
    );
  });

  it('does not commit in the middle of a merge, a rebase or a cherry-pick', async () => {
    const sandbox = await workflowProject({
      config,
      board: { merge: {}, rebase: {}, 'cherry-pick': {} },
      files: { f: '0' },
    });
    const commitF = (text) => (sandbox.write({ f: text }), sandbox.git('commit', '-m', text, 'f'));
    sandbox.git('checkout', '-b', 'other');
    commitF('1');
    sandbox.git('checkout', '-');
    commitF('2');
    for (const operation of ['merge', 'rebase', 'cherry-pick']) {
      assert.throws(() => sandbox.git(operation, 'other'));
      sandbox.git('add', 'f');
      const head = sandbox.git('rev-parse', 'HEAD');
      assert.match(
        (await work(sandbox, operation, { [operation]: '' }, '--here')).stdout,
        new RegExp(`middle of a ${operation}`),
      );
      assert.equal(sandbox.git('rev-parse', 'HEAD'), head);
      sandbox.git('reset', '--hard');
      sandbox.git(operation, operation === 'rebase' ? '--abort' : '--quit');
    }
  });

  it("makes a repository's first commit, but none without an identity", async () => {
    const sandbox = await workflowProject({ config, board: { a: {}, b: {} }, commit: false });
    sandbox.git('init');
    await work(sandbox, 'a', { 'first.txt': '' });
    assert.deepEqual([subjectsOf(sandbox), filesIn(sandbox)], [['feat: a'], ['first.txt']]);
    sandbox.write({ '~/.gitconfig': '[user]\nuseConfigOnly = true\n' });
    assert.match((await work(sandbox, 'b', { 'second.txt': '' })).stdout, /does not know who you are/);
  });

  it('works in a subfolder of a worktree, and pushes nothing', async () => {
    const sandbox = new Sandbox({
      'outside.txt': '1',
      '~/.gitconfig': '[user]\nname = T\nemail = t@example.com\n',
    });
    const app = { [CONFIG]: config, ...taskFiles({ a: {} }), '.claude/settings.json': {} };
    sandbox.write(Object.fromEntries(Object.entries(app).map(([name, text]) => [`app/${name}`, text])));
    await succeeds(sandbox.tackle('install', { cwd: 'app' }));
    commitAll(sandbox);
    sandbox.git('init', '--bare', '../remote');
    sandbox.git('remote', 'add', 'origin', sandbox.path('../remote'));
    sandbox.git('worktree', 'add', '-b', 'side', '../side');

    await work(
      sandbox,
      'a',
      { '../side/app/new.txt': '', '../side/outside.txt': '2' },
      { cwd: '../side/app' },
    );
    assert.deepEqual(filesIn(sandbox, 'side'), ['app/new.txt']);
    assert.equal(sandbox.git('-C', '../side', 'status', '--porcelain', '-uno'), ' M outside.txt\n');
    assert.equal(sandbox.git('ls-remote', 'origin'), '');
  });

  it('commits only after the nearby tests have passed, in auto mode', async () => {
    const test = (name) => `require('node:assert').equal(require('../src/${name}.js'), 1);\n`;
    const sandbox = await workflowProject({
      config: 'mode: auto\n',
      files: {
        'package.json': { scripts: { test: 'node --test test/*.test.js' } },
        'src/a.js': 'module.exports = 1;\n',
        'src/broken.js': 'module.exports = 0;\n',
        'test/a.test.js': test('a'),
        'test/broken.test.js': test('broken'),
      },
    });
    assert.match(
      (await work(sandbox, 'a', { 'src/a.js': 'module.exports = 2;\n' })).stdout,
      /quick-test \(failed\)[^]*PAUSED/,
    );
    assert.deepEqual(subjectsOf(sandbox), ['Work']);
    await work(sandbox, 'a', { 'src/a.js': 'module.exports = 2 - 1;\n' });
    assert.equal((await actionOf(sandbox, 'quick-test')).message, '`node --test test/a.test.js` passed.');
    assert.deepEqual(filesIn(sandbox), ['src/a.js']);
  });

  it('never commits in supervised mode, even if the list names it', async () => {
    const sandbox = await workflowProject({ config: 'hooks:\n  post-task:\n    actions: [commit]\n' });
    await work(sandbox, 'a', { 'new.txt': '' });
    assert.deepEqual(
      [subjectsOf(sandbox), (await actionOf(sandbox, 'commit')).status],
      [['Work'], 'skipped'],
    );
  });
});
