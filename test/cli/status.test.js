import assert from 'node:assert/strict';
import { trustInClaude } from '../support/claude.js';
import { installed, jsonOf, noticesOf, SETTINGS, stateOf } from '../support/installed.js';
import { executable, Sandbox } from '../support/sandbox.js';

const hooks = (command) => ({
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] },
});
const definition = (name, more = '') => `---\nname: ${name}\ndescription: Does ${name}.\n${more}---\nBody.\n`;

describe('tackle status', () => {
  it("lists anyone's hooks, skills and agents in each scope, with the line that defines them", async () => {
    const sandbox = new Sandbox({
      [SETTINGS]: hooks('"$CLAUDE_PROJECT_DIR"/guard.sh'),
      'guard.sh': executable('#!/bin/sh\n'),
      '.claude/settings.local.json': hooks('echo my-token >> log'),
      '.claude/skills/ship/SKILL.md': definition('ship', 'metadata:\n  version: 1.10\n'),
      '.claude/commands/git/sync.md': 'Sync.',
      '.claude/agents/team/critic.md': definition('reviewer'),
      '~/.claude/skills/mine/SKILL.md': definition('mine'),
      'src/a.js': '',
    });
    const { components } = await jsonOf(sandbox, 'status', { cwd: 'src' });
    assert.deepEqual(
      components.map(({ id, kind, path, state, scope, line, version = '' }) =>
        [id, kind, path, state, scope, line, version].join(' ').trim(),
      ),
      [
        'project:PreToolUse:guard.sh hook guard.sh healthy project 9',
        'ship skill .claude/skills/ship/SKILL.md healthy project 2 1.10',
        'git:sync skill .claude/commands/git/sync.md healthy project 1',
        'reviewer agent .claude/agents/team/critic.md healthy project 2',
        'local:PreToolUse:echo hook .claude/settings.local.json healthy local 9',
        'user:mine skill ../home/.claude/skills/mine/SKILL.md healthy user 2',
      ],
    );
  });

  it('lists the plugins, collections and projects in a repository, and has the errors of `check`', async () => {
    const broken = `\n${definition('broken')}`;
    const sandbox = new Sandbox({
      '.claude-plugin/marketplace.json': {
        name: 'shop',
        owner: { name: 'A' },
        plugins: [{ name: 'kit', source: './plugins/kit' }],
      },
      'plugins/kit/skills/ship/SKILL.md': broken,
      'plugins/kit/hooks/hooks.json': '{',
      'docs/de/agents/critic.md': definition('critic'),
      'packages/web/.claude/skills/ship/SKILL.md': definition('ship'),
      '.gitignore': 'build\n',
      'build/skills/ship/SKILL.md': broken,
      '.tackle/hooks.yaml': 'check:\n  ignore: [fixtures]\n',
      'fixtures/skills/ship/SKILL.md': broken,
      '~/.claude/skills/mine/SKILL.md': definition('mine'),
    });
    const { components, notices } = await jsonOf(sandbox, 'status');
    assert.deepEqual(
      components.map(({ id, state, bundle }) => [id, state, bundle?.kind]),
      [
        ['user:mine', 'healthy', undefined],
        ['docs/de/critic', 'healthy', 'collection'],
        ['packages/web/ship', 'healthy', 'project'],
        ['plugins/kit/kit:ship', 'broken', 'plugin'],
      ],
    );
    const errorsOf = (some) => some.filter(({ severity }) => severity === 'error').map(({ file }) => file);
    assert.deepEqual(
      errorsOf([...notices, ...components.flatMap(({ remarks }) => remarks)]),
      errorsOf((await jsonOf(sandbox, 'check')).findings),
    );
    assert.equal((await sandbox.tackle('status')).code, 1);
  });

  it('gives the source of a plugin one row for each item, with a verdict for each host that it is made for', async () => {
    const sandbox = new Sandbox({
      '.claude-plugin/plugin.json': { name: 'kit' },
      '.codex-plugin/plugin.json': { name: 'kit', skills: 'skills' },
      'hooks/hooks.json': { $schema: 'x', ...hooks('echo') },
      'skills/plain/SKILL.md': '---\nname: plain\n---\nBody.\n',
      'tools/gemini-extension.json': { name: 'tools' },
      'tools/skills/lint/SKILL.md': definition('lint'),
    });
    const { components, notices } = await jsonOf(sandbox, 'status');
    assert.deepEqual(
      components.map(({ name, state, hosts, affectedHosts }) => [name, state, hosts, affectedHosts]),
      [
        ['echo', 'healthy', ['claude'], undefined],
        ['kit:plain', 'broken', ['claude', 'codex'], ['codex']],
        ['lint', 'broken', ['gemini'], undefined],
      ],
    );
    assert.match(notices[0].message, /^"version" is missing/);
    const { findings } = await jsonOf(sandbox, 'check');
    assert.match(findings[0].message, /^"skills" does not start with \.\//);
  });

  it('names only the host that drops a skill, and filters by name, problem, host and kind', async () => {
    const sandbox = new Sandbox({
      [SETTINGS]: hooks('echo'),
      '.github/hooks/a.json': { version: 1, hooks: { sessionStart: [{ powershell: './greet.ps1' }] } },
      '.claude/skills/ship/SKILL.md': '---\nname: a/b!\ndescription: Ships.\n---\n',
      '.claude/skills/lint/SKILL.md': definition('lint'),
    });
    const names = async (...args) =>
      (await jsonOf(sandbox, `status ${args.join(' ')}`)).components.map(({ name }) => name);
    assert.match((await sandbox.tackle('status', 'SHI')).stdout, /broken in Copilot +skill +ship/);
    assert.deepEqual(await names('--problem', 'broken', '--host', 'copilot'), ['ship', 'greet.ps1']);
    assert.deepEqual(await names('--problem', 'broken', '--host', 'claude'), []);
    assert.deepEqual(await names('--kind', 'skill', '--host', 'claude'), ['lint', 'ship']);
  });

  it('reads the user scope from CLAUDE_CONFIG_DIR', async () => {
    const sandbox = new Sandbox({
      '~/moved/agents/a.md': definition('moved'),
      '~/.claude/agents/a.md': definition('left'),
    });
    const { components } = await jsonOf(sandbox, 'status', {
      env: { CLAUDE_CONFIG_DIR: sandbox.path('~/moved') },
    });
    assert.deepEqual(
      components.map(({ name }) => name),
      ['moved'],
    );
  });

  it('exits 1 only when something is broken or missing', async () => {
    const sandbox = await installed();
    assert.equal((await sandbox.tackle('status')).code, 0);
    sandbox.write({ '.claude/settings.local.json': hooks('"$CLAUDE_PROJECT_DIR"/gone.sh') });
    const { code, stdout } = await sandbox.tackle('status');
    assert.equal(code, 1);
    assert.match(stdout, /broken +hook +gone\.sh.*\n +\.claude\/settings\.local\.json:9: /);
  });

  it('calls every hook of a settings file that does not parse broken, and names the line', async () => {
    const sandbox = await installed({ [SETTINGS]: hooks('echo') });
    sandbox.edit(SETTINGS, (text) => text.replace('{\n', '{\n  // mine\n'));
    const { components, notices } = await jsonOf(sandbox, 'status');
    assert.deepEqual(
      [
        ...new Set(
          components
            .filter(({ id, kind }) => kind === 'hook' && id !== 'read-only-guard')
            .map(({ state }) => state),
        ),
      ],
      ['broken'],
    );
    assert.deepEqual(
      notices.filter(({ kind }) => kind === 'file').map(({ file, line }) => [file, line]),
      [[SETTINGS, 2]],
    );
  });

  it('gives a folder that the host has not trusted one notice, and changes no state', async () => {
    const sandbox = await installed();
    assert.equal((await noticesOf(sandbox, 'trust')).length, 1);
    assert.equal(await stateOf(sandbox, 'stop'), 'healthy');
    trustInClaude(sandbox);
    assert.deepEqual(await noticesOf(sandbox, 'trust'), []);
  });

  it('lets no name steer the terminal', async () => {
    const sandbox = new Sandbox({ '.claude/skills/a\u001b]0;x\u0007/SKILL.md': definition('a') });
    const { stdout } = await sandbox.tackle('status');
    assert.match(stdout, /skill +a \]0;x/);
    assert.ok(!stdout.includes('\u001b'));
  });
});
