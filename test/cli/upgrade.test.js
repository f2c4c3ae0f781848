import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { wiredCommands } from '../support/hooks.js';
import { jsonOf, LOCK, SETTINGS, snapshot, stateOf, succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { commitAll, taskFile, tasks } from '../support/tasks.js';

/**
 * A project as 0.1.0 (commit af532cb) left it after `install --host claude,codex` and `structure`. Two scripts, a
 * skill and two entries were edited, and then `pre-tool-use` and `tackle-bench` were disabled.
 */
const RELEASED = JSON.parse(readFileSync(join(REPOSITORY, 'test/data/released/install-0.1.0.json'), 'utf8'));
const START = '.tackle/hooks/session-start.cjs';
const COMMIT = '.tackle/hooks/pre-commit.cjs';
const REVIEW = '.claude/skills/tackle-review/SKILL.md';
const STRUCTURE = '.tackle/STRUCTURE.json';

const saved = (change) =>
  Object.fromEntries(Object.entries(RELEASED).map(([path, text]) => [path, change(text)]));

describe('an install of 0.1.0, with lock format 1', () => {
  it('opens as it is, with its edits and switches', async () => {
    const sandbox = new Sandbox(RELEASED);
    const before = snapshot(sandbox.project);
    const states = Object.fromEntries(
      (await jsonOf(sandbox, 'status')).components.map(({ id, state }) => [id, state]),
    );
    assert.deepEqual(
      ['session-start', 'tackle-review', 'pre-tool-use', 'tackle-bench', 'tackle-spec'].map(
        (id) => states[id],
      ),
      ['outdated', 'outdated', 'disabled', 'disabled', 'healthy'],
    );
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  for (const [style, files] of [
    ['as written', RELEASED],
    ['checked out with CRLF', saved((text) => text.replaceAll('\n', '\r\n'))],
  ]) {
    it(`is updated to a short lock and loses no edit, ${style}`, async () => {
      const sandbox = new Sandbox(files);
      const { conflicts } = await jsonOf(sandbox, 'update');
      assert.equal(sandbox.readJson(LOCK).formatVersion, 2);
      assert.ok(files[LOCK].split('\n').length > 1800 && sandbox.read(LOCK).split('\n').length <= 60);
      assert.match(sandbox.read(START), /version 0\.2\.0[^]*days: 7[^]*noticeOnce/);
      assert.deepEqual(
        [conflicts.map(({ id }) => id), sandbox.read(COMMIT)],
        [['pre-commit'], files[COMMIT]],
      );
      assert.match(sandbox.read(REVIEW), /Mind our style guide/);
      assert.equal(sandbox.readJson(SETTINGS).hooks.Stop[0].hooks[0].timeout, 42);
      assert.deepEqual(wiredCommands(sandbox, 'PreToolUse'), []);

      for (const id of ['pre-tool-use', 'tackle-bench']) await succeeds(sandbox.tackle('enable', id));
      const { hooks, skillOverrides } = sandbox.readJson(SETTINGS);
      assert.deepEqual(
        [hooks.PreToolUse[0].matcher, skillOverrides],
        ['Bash', { 'tackle-bench': 'name-only' }],
      );
      await succeeds(sandbox.tackle('uninstall'));
      assert.deepEqual(sandbox.readJson(SETTINGS), { hooks: {}, skillOverrides });
    });
  }

  it('still merges an edit after another command has migrated the lock', async () => {
    const sandbox = new Sandbox(RELEASED);
    await succeeds(sandbox.tackle('disable', 'workflow'));
    assert.equal(sandbox.readJson(LOCK).formatVersion, 2);
    await succeeds(sandbox.tackle('update', 'session-start'));
    assert.match(sandbox.read(START), /days: 7[^]*noticeOnce/);
  });

  it('gets task files that two branches can change, but for one that a branch has changed already', async () => {
    const text = (id) =>
      `---\nid: ${id}\ntitle: Work\nstatus: pending\npriority: medium\ntype: feature\n---\n`;
    const sandbox = new Sandbox({ ...RELEASED, [taskFile('a')]: text('a'), [taskFile('b')]: text('b') });
    const onBranch = async (name, change) => {
      sandbox.git('checkout', '-b', name);
      await change();
      sandbox.git('commit', '--no-verify', '-am', name);
      sandbox.git('checkout', '-');
    };
    commitAll(sandbox);
    await onBranch('old', () => sandbox.write({ [taskFile('b')]: text('b').replace('medium', 'low') }));
    assert.match((await sandbox.tackle('update')).stdout, /another branch has changed keep their layout/);
    commitAll(sandbox);
    await onBranch('one', () => tasks(sandbox, 'update', 'a', '--priority', 'high'));
    await onBranch('two', () => tasks(sandbox, 'update', 'a', '--type', 'bug'));
    for (const name of ['old', 'one', 'two']) sandbox.git('merge', '--no-edit', name);
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ id, priority, type }) => `${id} ${priority} ${type}`),
      ['a high bug', 'b low feature'],
    );
  });

  it('is told the steps that take Tackle out of its commits, and they work', async () => {
    const sandbox = new Sandbox(RELEASED);
    commitAll(sandbox);
    const { stdout } = await sandbox.tackle('update');
    assert.match(stdout, /`npm run lint` before each commit, install with --lint/);
    const [, step] = /`git (rm --cached \S+)`/.exec(stdout);
    sandbox.git(...step.split(' '));
    commitAll(sandbox);
    assert.deepEqual([sandbox.git('ls-files', STRUCTURE), sandbox.git('status', '--short')], ['', '']);
    assert.ok(sandbox.has(STRUCTURE));
    assert.equal(await stateOf(sandbox, 'pre-commit'), 'outdated');
  });
});
