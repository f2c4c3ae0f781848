import assert from 'node:assert/strict';
import { policyCheck } from '../../../src/health/doctor/machine.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { contextOf, entry, healthIn, inventoryIn, markdown } from '../../support/inventory.js';
import { Sandbox } from '../../support/sandbox.js';

const { claude } = HOSTS;
const statesIn = (sandbox) => healthIn(sandbox).rows.map(({ state }) => state);

describe("Claude Code's setup", () => {
  it('passes trust on to a subfolder and a worktree, but not into another repository', () => {
    const sandbox = new Sandbox({ 'sub/a': '' });
    sandbox.write({
      '~/.claude.json': { projects: { [sandbox.project]: { hasTrustDialogAccepted: true } } },
    });
    sandbox.git('init');
    sandbox.git('commit', '--allow-empty', '-m', 'Start');
    sandbox.git('worktree', 'add', '../linked');
    sandbox.git('init', 'vendor');
    const trusted = ['sub', '../linked', 'vendor'].filter(
      (cwd) => claude.survey(contextOf(sandbox, cwd)).trusted,
    );
    assert.deepEqual(trusted, ['sub', '../linked']);
  });

  it('has an http hook off unless some file allows its URL', () => {
    const hooks = { Stop: [{ hooks: [{ type: 'http', url: 'https://a.example/stop' }] }] };
    const sandbox = new Sandbox({ '.claude/settings.json': { hooks, allowedHttpHookUrls: [] } });
    assert.deepEqual(statesIn(sandbox), ['disabled']);
    sandbox.write({ '~/.claude/settings.json': { allowedHttpHookUrls: ['https://a.example/*'] } });
    assert.deepEqual(statesIn(sandbox), ['healthy']);
  });

  it('has a skill and all agents off that deny rules name', () => {
    const sandbox = new Sandbox({
      '.claude/settings.json': { permissions: { deny: ['Skill(a)', 'Agent'] } },
      '.claude/skills/a/SKILL.md': markdown('description: Does.'),
      '.claude/skills/b/SKILL.md': markdown('description: Does.'),
      '.claude/agents/c.md': markdown('name: c\ndescription: Does.'),
    });
    assert.deepEqual(statesIn(sandbox), ['disabled', 'healthy', 'disabled']);
  });

  it('finds a plugin in a moved cache, with its one skill at the root', () => {
    const sandbox = new Sandbox({
      '~/p/SKILL.md': markdown('description: Does.'),
      '~/.claude/settings.json': { enabledPlugins: { 'p@m': true } },
    });
    sandbox.write({
      '~/cache/installed_plugins.json': { plugins: { 'p@m': [{ installPath: sandbox.path('~/p') }] } },
    });
    sandbox.variables.CLAUDE_CODE_PLUGIN_CACHE_DIR = sandbox.path('~/cache');
    assert.deepEqual(statesIn(sandbox), ['healthy']);
  });

  it('lets the doctor say which policies it cannot read', () => {
    const sandbox = new Sandbox({ '.claude/settings.json': { hooks: { Stop: [entry('true')] } } });
    assert.deepEqual(policyCheck(inventoryIn(sandbox), claude), []);
    sandbox.write({
      '../etc/claude-code/managed-settings.json/a': '',
      '~/.claude/remote-settings.json': { model: 'opus' },
    });
    const [{ detail }] = policyCheck(inventoryIn(sandbox), claude);
    assert.match(
      detail,
      /Not checked: .*managed-settings\.json, which is not a regular file.*server-managed/,
    );
  });
});
