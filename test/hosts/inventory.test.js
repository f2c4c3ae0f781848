import assert from 'node:assert/strict';
import { claudeCommand, runClaude } from '../support/claude.js';
import { jsonOf, SETTINGS, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const definition = (name) => `---\nname: ${name}\ndescription: Does zz-${name}.\n---\nBody.\n`;
const marks = (name) => ({
  hooks: { Stop: [{ hooks: [{ type: 'command', command: `echo ${name} >> fired` }] }] },
});
const isOurs = (name) => name.includes('zz');

/** Asserts that the healthy rows are what the host loads and runs, and returns all rows. */
async function assertAgreesWithHost(sandbox) {
  sandbox.write({ fired: '' });
  const { init, requests } = await runClaude(sandbox);
  const { components } = await jsonOf(sandbox, 'status');
  const healthy = (kind) =>
    components
      .filter((row) => row.kind === kind && row.state === 'healthy')
      .map(({ name }) => name)
      .sort();
  assert.deepEqual(healthy('skill'), init.slash_commands.filter(isOurs).sort());
  assert.deepEqual(
    healthy('agent'),
    init.agents.filter((name) => isOurs(name) && JSON.stringify(requests[0]).includes(`- ${name}:`)).sort(),
  );
  assert.equal(healthy('hook').length, sandbox.read('fired').split('\n').length - 1);
  return components;
}

describe('the inventory, against Claude Code', () => {
  it('has what the host loads from the project, local and user scopes, less what is switched off', async () => {
    const sandbox = new Sandbox({
      [SETTINGS]: {
        ...marks('project'),
        skillOverrides: { zzoff: 'off', zzback: 'off' },
        permissions: { deny: ['Agent(zzdenied)'] },
      },
      '.claude/settings.local.json': { ...marks('local'), skillOverrides: { zzback: 'on' } },
      '~/.claude/settings.json': Buffer.from(`\ufeff${JSON.stringify(marks('user'))}`, 'utf16le'),
      '.claude/skills/zzfolder/SKILL.md': definition('another-name'),
      '.claude/skills/zzoff/SKILL.md': definition('zzoff'),
      '.claude/skills/zzback/SKILL.md': definition('zzback'),
      '.claude/commands/git/zzsync.md': 'Sync.',
      '.claude/agents/team/file.md': definition('zzagent'),
      '.claude/agents/denied.md': definition('zzdenied'),
      '~/.claude/skills/zzmine/SKILL.md': definition('zzmine'),
    });
    const rows = await assertAgreesWithHost(sandbox);
    assert.equal(rows.length, 10);

    sandbox.write({ '.claude/settings.local.json': { disableAllHooks: true } });
    const hooks = (await assertAgreesWithHost(sandbox)).filter(({ kind }) => kind === 'hook');
    assert.deepEqual(
      hooks.map(({ state }) => state),
      ['disabled', 'disabled'],
    );
  });

  it('has what an enabled plugin brings, from its marketplace or the cache, and nothing of a disabled one', async () => {
    const sandbox = new Sandbox({
      '~/market/.claude-plugin/marketplace.json': {
        name: 'market',
        owner: { name: 'Test' },
        plugins: [{ name: 'zz', source: './zz' }],
      },
      '~/market/zz/.claude-plugin/plugin.json': {
        name: 'zz',
        version: '1.2.3',
        skills: ['./more/'],
        agents: ['./own/b.md'],
        hooks: './extra.json',
      },
      '~/market/zz/skills/a/SKILL.md': definition('a'),
      '~/market/zz/more/b/SKILL.md': definition('b'),
      '~/market/zz/commands/c.md': 'A command.',
      '~/market/zz/agents/replaced.md': definition('replaced'),
      '~/market/zz/own/b.md': definition('b'),
      '~/market/zz/hooks/hooks.json': marks('default'),
      '~/market/zz/extra.json': marks('extra'),
    });
    await succeeds(claudeCommand(sandbox, ['plugin', 'marketplace', 'add', sandbox.path('~/market')]));
    await succeeds(claudeCommand(sandbox, ['plugin', 'install', 'zz@market']));
    const rows = await assertAgreesWithHost(sandbox);
    assert.deepEqual(
      rows.map(({ scope, version }) => `${scope} ${version}`),
      Array(6).fill('plugin 1.2.3'),
    );

    const KNOWN = '~/.claude/plugins/known_marketplaces.json';
    const known = sandbox.read(KNOWN);
    sandbox.write({ [KNOWN]: known.replace('"directory"', '"github"') });
    const cached = (await jsonOf(sandbox, 'status')).components;
    assert.deepEqual(
      cached.map(({ path }) => path.includes('/plugins/cache/')),
      Array(6).fill(true),
    );

    sandbox.write({
      [KNOWN]: known,
      '.claude/settings.local.json': { enabledPlugins: { 'zz@market': false } },
    });
    assert.deepEqual(await assertAgreesWithHost(sandbox), []);
  });
});
