import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  jsonOf,
  LOCK,
  PRE_HOOK,
  release,
  SETTINGS,
  SKILL,
  snapshot,
  stateOf,
  succeeds,
} from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { addTask, commitAll, taskText } from '../support/tasks.js';

const LOCAL = '.claude/settings.local.json';
const EXCLUDE = '.git/info/exclude';

function repository(files) {
  const sandbox = new Sandbox({ 'a.js': 'export const a = 1;\n', [SETTINGS]: { model: 'opus' }, ...files });
  commitAll(sandbox);
  return sandbox;
}

const install = (sandbox, ...args) => sandbox.tackle('install', '--local', ...args);
const seen = (sandbox, folder = '.') => sandbox.git('-C', folder, 'status', '--short', '-uall');
const lasting = (sandbox) =>
  Object.entries(snapshot(sandbox.project)).filter(([path]) => !/^\.git\/index|\/state\//.test(path));

describe('tackle install --local', () => {
  it('shows nowhere in git, through work, a switch and an update, and leaves no trace', async () => {
    const sandbox = repository();
    sandbox.write({ [EXCLUDE]: '# Mine, with no last line end\r\n*.log' });
    const before = lasting(sandbox);
    assert.match((await succeeds(install(sandbox, '--host', 'claude,codex,gemini'))).stdout, /^Only for me/);
    assert.match(sandbox.read(LOCAL), /pre-tool-use/);
    assert.equal(await stateOf(sandbox, 'tackle-hooks'), 'healthy');
    assert.equal((await sandbox.tackle('install')).stdout, 'Nothing to change.\n');

    await succeeds(sandbox.tackle('disable', 'tackle-hooks'));
    const next = release('9.0.0', { 'hook-templates/pre-tool-use.cjs': (text) => `${text}// New.\n` });
    await succeeds(sandbox.tackle('update', next));
    assert.match(sandbox.read(PRE_HOOK), /New/);
    assert.equal(seen(sandbox), '');

    await succeeds(sandbox.tackle('uninstall', next));
    assert.deepEqual(lasting(sandbox), before);
  });

  it('keeps private tasks and an edited skill out of git, after an uninstall too', async () => {
    const sandbox = repository();
    await succeeds(install(sandbox));
    await addTask(sandbox, 'Look for a new job');
    await succeeds(sandbox.tackle('structure'));
    sandbox.edit(SKILL, (text) => `${text}Mine.\n`);
    assert.equal(seen(sandbox), '');
    assert.match((await succeeds(sandbox.tackle('uninstall'))).stdout, /stays out of git/);
    assert.deepEqual((await jsonOf(sandbox, 'uninstall')).changes, []);
    assert.equal(seen(sandbox), '');

    assert.doesNotMatch((await succeeds(sandbox.tackle('install'))).stdout, /Git ignores/);
    await addTask(sandbox, 'Ship it');
    assert.match(seen(sandbox), /lock\.json[^]*ship-it/);
    assert.doesNotMatch(seen(sandbox), /new-job/);
    assert.doesNotMatch(sandbox.read(EXCLUDE), /tackle/i);
  });

  it('works in each worktree, and an uninstall in one leaves the other hidden', async () => {
    const sandbox = repository({ 'apps/[w]eb/.claude/settings.json': {} });
    sandbox.git('worktree', 'add', '../other');
    const [main, other] = [{ cwd: 'apps/[w]eb' }, { cwd: '../other/apps/[w]eb' }];
    await succeeds(install(sandbox, '--host', 'claude,codex', other));
    await succeeds(install(sandbox, main));
    assert.deepEqual([seen(sandbox), seen(sandbox, '../other')], ['', '']);
    await succeeds(sandbox.tackle('uninstall', main));
    assert.deepEqual([seen(sandbox), seen(sandbox, '../other')], ['', '']);
    await succeeds(sandbox.tackle('uninstall', other));
    assert.doesNotMatch(sandbox.read(EXCLUDE), /tackle/i);
  });

  it("hides none of the team's files: their new skills and tasks still show", async () => {
    const sandbox = repository({ '.tackle/tasks/a.md': taskText({ title: 'A' }) });
    await succeeds(install(sandbox));
    await succeeds(sandbox.tackle('structure'));
    sandbox.write({ '.tackle/tasks/b.md': taskText({ title: 'B' }), '.claude/skills/ours/SKILL.md': '' });
    assert.equal(seen(sandbox), '?? .claude/skills/ours/SKILL.md\n?? .tackle/tasks/b.md\n');
  });

  it("hides nothing of a team's install, in another worktree or once a pull has brought it", async () => {
    const sandbox = repository();
    const team = { cwd: '../team' };
    sandbox.git('worktree', 'add', team.cwd);
    await succeeds(install(sandbox));
    assert.match(
      (await sandbox.tackle('install', team)).stderr,
      /installed with --local in .* Uninstall it there/,
    );
    await succeeds(sandbox.tackle('uninstall'));
    await succeeds(sandbox.tackle('install', team));
    for (const args of [
      ['add', '-A'],
      ['commit', '-m', 'Add Tackle'],
    ])
      sandbox.git('-C', team.cwd, ...args);

    await succeeds(install(sandbox));
    await addTask(sandbox, 'Mine');
    await succeeds(sandbox.tackle('task', 'add', 'Theirs', team));
    assert.match(seen(sandbox, team.cwd), /theirs/);

    sandbox.git('merge', 'team');
    assert.match((await sandbox.tackle('status')).stdout, /Git does not see new tasks/);
    await succeeds(sandbox.tackle('update'));
    await addTask(sandbox, 'Ours');
    assert.match(seen(sandbox), /^\?\? \S+ours\.md$/m);
    assert.doesNotMatch(seen(sandbox), /mine/);
  });

  it('follows a linked folder of skills, and an allow-list of folders', async () => {
    const sandbox = new Sandbox({ 'skills/ours/SKILL.md': '', [SETTINGS]: {}, '.gitignore': '!*/\n' });
    symlinkSync('../skills', sandbox.path('.claude/skills'));
    commitAll(sandbox);
    await succeeds(install(sandbox));
    assert.equal(seen(sandbox), '');
  });

  it('hides an install that came before the repository, at its next update', async () => {
    const sandbox = new Sandbox();
    await succeeds(install(sandbox, '--host', 'claude,codex'));
    sandbox.git('init');
    await succeeds(sandbox.tackle('update'));
    assert.equal(seen(sandbox), '');
  });

  it("stays out of husky's hook, and calls that no fault", async () => {
    const sandbox = repository({ '.husky/pre-commit': 'npm test\n' });
    await succeeds(sandbox.run('node', [join(REPOSITORY, 'test/hosts/node_modules/husky/bin.js')]));
    assert.match((await succeeds(install(sandbox))).stdout, /\.husky\/pre-commit is shared with your team/);
    assert.deepEqual([seen(sandbox), await stateOf(sandbox, 'pre-commit')], ['', 'disabled']);
  });

  it("leaves out a host whose only settings are the team's", async () => {
    const sandbox = repository({ '.gemini/settings.json': {} });
    assert.match(
      (await succeeds(install(sandbox))).stdout,
      /Gemini CLI reads its hooks from .* leaves it out/,
    );
    assert.deepEqual([Object.keys(sandbox.readJson(LOCK).hosts), seen(sandbox)], [['claude'], '']);
  });

  for (const [obstacle, files, args, message] of [
    [
      "a host's tracked settings",
      { '.codex/hooks.json': {} },
      ['--host', 'codex'],
      /hooks\.json, which is shared/,
    ],
    ['tracked local settings', { [LOCAL]: {} }, [], /settings\.local\.json, which is shared/],
    [
      'a tracked configuration',
      { '.tackle/hooks.yaml': 'mode: auto\n', 'go.mod': '' },
      ['--lint'],
      /Git tracks \.tackle\/hooks\.yaml/,
    ],
    [
      'a .gitignore that asks for skills',
      { '.gitignore': '#\n!.claude/skills/**\n' },
      [],
      /\.gitignore, line 2/,
    ],
  ]) {
    it(`refuses, and writes nothing, where ${obstacle} would show it`, async () => {
      const sandbox = repository(files);
      const before = snapshot(sandbox.root);
      const { code, stderr } = await install(sandbox, ...args);
      assert.equal(code, 1);
      assert.match(stderr, message);
      assert.deepEqual(snapshot(sandbox.root), before);
    });
  }

  it('refuses to take over an install of the team', async () => {
    const sandbox = repository();
    await succeeds(sandbox.tackle('install'));
    assert.match((await install(sandbox)).stderr, /for the whole team/);
  });
});
