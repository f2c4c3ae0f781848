import assert from 'node:assert/strict';
import { PipedSession } from '../support/hooks.js';
import { installed, jsonOf, LOCK, SETTINGS, snapshot, succeeds } from '../support/installed.js';
import { putOnPath } from '../support/programs.js';
import { trustInClaude } from '../support/claude.js';
import { Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { CONFIG, trackStructure, work, workflowProject } from '../support/workflow.js';

const STRUCTURE = '.tackle/STRUCTURE.json';
const exporting = (name) => `export function ${name}() {}\n`;
const LINTED = { Makefile: 'lint:\n\techo fixed >> mine.txt\n', 'README.md': 'Old.\n' };

function commitReadme(sandbox) {
  sandbox.edit('README.md', (text) => `${text}More.\n`);
  return succeeds(sandbox.run('git', ['commit', '-m', 'Docs', 'README.md']));
}

describe('a linter that Tackle has only guessed', () => {
  it("never runs in the user's commit, which Tackle leaves silent", async () => {
    const sandbox = await workflowProject({ files: LINTED });
    assert.equal((await commitReadme(sandbox)).stderr, '');
    assert.equal(sandbox.has('mine.txt'), false);
  });

  it("leaves a commit silent in a teammate's clone too, which is not trusted yet", async () => {
    const sandbox = await workflowProject({ files: LINTED });
    await succeeds(sandbox.tackle('update'));
    sandbox.remove('~/.tackle/trusted');
    assert.equal((await commitReadme(sandbox)).stderr, '');
  });

  it('is offered by the install, and runs once the user takes the offer', async () => {
    assert.match((await new Sandbox(LINTED).tackle('install')).stdout, /For `make lint` before each commit/);
    const sandbox = await workflowProject({ files: LINTED, config: '# Ours.\nmode: supervised\n' });
    await succeeds(sandbox.tackle('install', '--lint'));
    assert.equal(sandbox.read(CONFIG), '# Ours.\nmode: supervised\nactions:\n  lint:\n    run: make lint\n');
    await succeeds(sandbox.tackle('update'));
    await commitReadme(sandbox);
    assert.equal(sandbox.read('mine.txt'), 'fixed\n');
  });

  it('says that it did not run, to a user who counts on it', async () => {
    const sandbox = await workflowProject({
      files: LINTED,
      config: 'actions:\n  lint:\n    critical: true\n',
    });
    await succeeds(sandbox.tackle('update'));
    assert.match((await commitReadme(sandbox)).stderr, /Set actions\.lint\.run/);
  });

  it("runs in a task's own commit", async () => {
    const sandbox = await workflowProject({ files: LINTED, config: 'mode: semi-auto\n' });
    await succeeds(sandbox.tackle('update'));
    await succeeds(work(sandbox, 'a', { 'a.js': exporting('a') }));
    assert.equal(sandbox.read('mine.txt'), 'fixed\n');
  });
});

describe('STRUCTURE.json', () => {
  async function project() {
    const sandbox = await workflowProject({ files: { 'a.js': exporting('first') } });
    await succeeds(sandbox.tackle('update'));
    return sandbox;
  }

  it('is kept fresh by sessions and commits, and git never shows it', async () => {
    const sandbox = await project();
    const session = new PipedSession(sandbox);
    const comesToHave = (name) => eventually(() => assert.match(sandbox.read(STRUCTURE), new RegExp(name)));
    await session.fire('SessionStart', { source: 'startup' });
    await comesToHave('first');
    sandbox.write({ 'a.js': exporting('second') });
    await session.fire('SessionEnd');
    await comesToHave('second');
    await eventually(() => assert.ok(!sandbox.has('.tackle/state/index/indexer.lock')));
    sandbox.write({ 'a.js': exporting('third') });
    commitAll(sandbox);
    await comesToHave('third');
    assert.equal(sandbox.git('show', '--name-only', '--format='), 'a.js\n');
    assert.equal(sandbox.git('status', '--short'), '');
  });

  it('is ignored in a clone and where Tackle is not installed, too', async () => {
    const sandbox = new Sandbox({ 'a.js': exporting('first') });
    commitAll(sandbox);
    await succeeds(sandbox.tackle('structure'));
    assert.deepEqual([sandbox.has(STRUCTURE), sandbox.git('status', '--short')], [true, '']);
  });

  it("gets a line in the user's own .tackle/.gitignore, which an uninstall takes out", async () => {
    const sandbox = await installed({ '.tackle/.gitignore': '# Not STRUCTURE.json\nnotes.md' });
    assert.equal(sandbox.read('.tackle/.gitignore'), '/STRUCTURE.json\n# Not STRUCTURE.json\nnotes.md');
    await succeeds(sandbox.tackle('uninstall'));
    assert.equal(sandbox.read('.tackle/.gitignore'), '# Not STRUCTURE.json\nnotes.md');
  });

  it('makes no commit index anything', async () => {
    const sandbox = await project();
    sandbox.write({ 'b.js': exporting('second') });
    commitAll(sandbox);
    assert.equal(sandbox.has('.tackle/state/index'), false);
  });

  describe('where the user tracks it', () => {
    let sandbox;
    beforeEach(async () => {
      sandbox = await project();
      await trackStructure(sandbox);
      commitAll(sandbox);
    });

    it('is written by no session, task or command', async () => {
      const session = new PipedSession(sandbox);
      await succeeds(work(sandbox, 'a', { 'b.js': exporting('second') }));
      await session.fire('SessionStart', { source: 'startup' });
      await session.fire('SessionEnd');
      await eventually(async () => {
        const { runs } = await jsonOf(sandbox, 'hooks history');
        assert.match(runs.find(({ hook }) => hook === 'post-session').actions[0].message, /Git tracks/);
        assert.ok(!sandbox.has('.tackle/state/index/indexer.lock'));
      });
      const { changed, tracked } = await jsonOf(sandbox, 'structure');
      assert.deepEqual([changed, tracked], [false, true]);
      assert.equal(sandbox.git('status', '--short', STRUCTURE), '');
    });

    it('is never all that a commit holds', async () => {
      sandbox.write({ 'b.js': exporting('second') });
      sandbox.git('add', 'b.js');
      sandbox.git('commit', '--no-verify', '-m', 'Leaves it stale');
      const { code, stdout } = await sandbox.run('git', ['commit', '-m', 'Nothing']);
      assert.deepEqual([code, sandbox.git('status', '--short')], [1, '']);
      assert.match(stdout, /nothing to commit/);
    });

    it('is not committed alone after a commit that was called off', async () => {
      sandbox.write({ 'b.js': exporting('second') });
      sandbox.git('add', 'b.js');
      assert.equal((await sandbox.run('git', ['commit', '-m', ''])).code, 1);
      sandbox.git('rm', '--force', 'b.js');
      const { code, stderr } = await sandbox.run('git', ['commit', '-m', 'Nothing']);
      assert.deepEqual([code, sandbox.git('status', '--short')], [1, '']);
      assert.match(stderr, /Nothing to commit/);
    });

    it('is not brought back by a commit of other paths while its removal is staged', () => {
      sandbox.git('rm', '--cached', STRUCTURE);
      sandbox.write({ 'a.js': exporting('second') });
      sandbox.git('commit', '-m', 'Only this', 'a.js');
      assert.equal(sandbox.git('status', '--short'), `D  ${STRUCTURE}\n`);
    });
  });
});

describe('an install that a team reviews', () => {
  it("has a short lock, says what each pack does, and names the user's files first", async () => {
    const sandbox = new Sandbox({ [SETTINGS]: {} });
    sandbox.git('init');
    const { stdout } = await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini'));
    assert.ok(sandbox.read(LOCK).split('\n').length <= 60);
    assert.match(
      stdout,
      /^Shared with the team, for Claude Code, Codex CLI, and Gemini CLI\..*\n( {2}\w+: .+\n){4}/,
    );
    assert.match(stdout, /Your files\n.*\.git\/hooks\/pre-commit.*\n(.*\.json.*\n){3} {2}Tackle's files/);
  });

  it("says so when the project's .gitignore keeps it from the team", async () => {
    const sandbox = new Sandbox({ '.gitignore': '.claude\n' });
    sandbox.git('init');
    assert.match((await sandbox.tackle('install')).stdout, /Git ignores \.claude\/settings\.json, so each/);
  });

  it('tells a teammate without Tackle once, and names no command of it', async () => {
    const sandbox = await installed();
    sandbox.remove('~/.tackle');
    const start = async (source) =>
      (await new PipedSession(sandbox).fire('SessionStart', { source })).flatMap(
        ({ stdout }) => JSON.parse(stdout).systemMessage ?? [],
      );
    const [message, ...more] = [
      ...(await start('startup')),
      ...(await start('clear')),
      ...(await start('startup')),
    ];
    assert.deepEqual(more, []);
    assert.match(message, /Install from VSIX/);
    assert.doesNotMatch(message, /`tackle/);
  });

  it('shows a teammate with one of the hosts no fault for the others', async () => {
    const sandbox = new Sandbox();
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini'));
    putOnPath(sandbox, 'claude');
    trustInClaude(sandbox);
    const states = async () => {
      const { components, notices } = await jsonOf(sandbox, 'status');
      return [[...new Set(components.map(({ state }) => state))].sort(), notices.map(({ title }) => title)];
    };
    assert.deepEqual(await states(), [['healthy'], []]);
    await succeeds(sandbox.tackle('doctor'));

    sandbox.write({ '~/.codex/config.toml': '' });
    assert.deepEqual(await states(), [['healthy', 'inactive'], ['Codex CLI has not trusted this folder']]);
  });
});

describe('an uninstall', () => {
  const left = (sandbox) => Object.keys(snapshot(sandbox.project)).sort();

  it('keeps what an edited skill needs, on each host', async () => {
    const sandbox = new Sandbox();
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex'));
    for (const skill of ['.claude/skills/tackle-review', '.agents/skills/tackle-audit'])
      sandbox.edit(`${skill}/SKILL.md`, (text) => `${text}Mine.\n`);
    assert.match(
      (await sandbox.tackle('uninstall')).stdout,
      /tackle\.cjs is kept, because .*SKILL\.md needs it/,
    );
    assert.deepEqual(left(sandbox), [
      '.agents/skills/tackle-audit/SKILL.md',
      '.agents/skills/tackle-audit/agents/openai.yaml',
      '.agents/skills/tackle.cjs',
      '.claude/agents/tackle-reader.md',
      '.claude/skills/tackle-review/SKILL.md',
      '.claude/skills/tackle.cjs',
      '.tackle/hooks/read-only-guard.cjs',
    ]);
    await succeeds(sandbox.run('node', ['.claude/skills/tackle.cjs', 'search', 'anything']));
  });

  it("keeps what a skill of the user's own needs, and no more", async () => {
    const mine = '.claude/skills/mine/SKILL.md';
    const sandbox = await installed({
      [mine]: '---\ndescription: Mine.\n---\nRun `node .claude/skills/tackle.cjs pack`.\n',
    });
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(left(sandbox), [mine, '.claude/skills/tackle.cjs']);
  });
});
