import assert from 'node:assert/strict';
import { fixFolder } from '../../src/health/check/fix-folder.ts';
import { runClaude } from '../support/claude.js';
import { contextOf, entry, healthIn, markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';

const plugin = (root, name) => ({
  [`${root}/.claude-plugin/plugin.json`]: { name, skills: ['./extra'] },
  [`${root}/extra/SKILL.md`]: markdown('description: Extra.'),
  [`${root}/skills/usual/SKILL.md`]: markdown('description: Usual.'),
  [`${root}/hooks/hooks.json`]: { hooks: { Stop: [entry(`touch ${name}`)] } },
});

describe('a plugin in a skills folder', () => {
  it('is left as it is by the fixes, and has the rows that Claude Code loads', async () => {
    const sandbox = new Sandbox({
      ...plugin('.claude/skills/a', 'ours'),
      ...plugin('~/.claude/skills/b', 'mine'),
      ...plugin('.claude/skills/c', 'off'),
      '.claude/skills/c/SKILL.md': markdown('description: At the root.'),
      '.claude/settings.json': { enabledPlugins: { 'off@skills-dir': false } },
    });
    const { reports, repairs } = fixFolder(contextOf(sandbox), sandbox.project);
    assert.deepEqual([...reports, ...repairs], []);

    const { init } = await runClaude(sandbox);
    const named = (kind, state) =>
      healthIn(sandbox)
        .rows.filter((row) => row.kind === kind && row.state === state)
        .map((row) => (kind === 'hook' ? row.plugin : row.name))
        .sort();
    const loaded = ['mine:extra', 'mine:usual', 'ours:extra', 'ours:usual'];
    assert.deepEqual(init.skills.filter((name) => /:|^c$/.test(name)).sort(), loaded);
    assert.deepEqual(named('skill', 'healthy'), loaded);
    assert.deepEqual(named('skill', 'disabled'), ['c', 'off:extra', 'off:usual']);
    assert.deepEqual(
      named('hook', 'healthy'),
      ['mine', 'off', 'ours'].filter((name) => sandbox.has(name)),
    );
  });
});
