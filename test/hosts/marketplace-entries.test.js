import assert from 'node:assert/strict';
import { claudeCommand, runClaude } from '../support/claude.js';
import { succeeds } from '../support/installed.js';
import { entry, healthIn, markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';

const definition = (name) => markdown(`name: ${name}\ndescription: Does ${name}.`);
const marks = (name) => [entry(`echo ${name} >> fired`)];
const PARTS = { skills: ['./more/b'], agents: ['./own/b.md'], commands: ['./own/c.md'] };

const ENTRIES = {
  zzpaths: { strict: false, ...PARTS, hooks: './extra.json' },
  zzinline: { strict: false, hooks: { Stop: marks('inline') } },
  zzwhole: { strict: false, source: './', skills: ['./skills/picked'] },
  zzadded: { ...PARTS, hooks: { Stop: marks('added') } },
  zzconflict: { strict: false, ...PARTS },
};

const filesOf = (name) =>
  Object.entries({
    'skills/a/SKILL.md': definition('a'),
    'more/b/SKILL.md': definition('b'),
    'agents/a.md': definition('a'),
    'own/b.md': definition('b'),
    'own/c.md': 'A command.',
    'commands/d.md': 'A command.',
    'hooks/hooks.json': { hooks: { SessionStart: marks(`${name}-start`), Stop: marks(`${name}-stop`) } },
    'extra.json': { hooks: { Stop: marks(`${name}-extra`) } },
  }).map(([path, content]) => [`~/market/${name}/${path}`, content]);

describe("a plugin's entry in its marketplace", () => {
  it('brings the rows that Claude Code loads, from the marketplace or the cache', async () => {
    const names = Object.keys(ENTRIES);
    const sandbox = new Sandbox({
      ...Object.fromEntries(names.flatMap(filesOf)),
      '~/market/skills/picked/SKILL.md': definition('picked'),
      '~/market/skills/left/SKILL.md': definition('left'),
      '~/market/zzadded/.claude-plugin/plugin.json': { name: 'zzadded' },
      '~/market/zzconflict/.claude-plugin/plugin.json': { name: 'zzconflict' },
      '~/market/.claude-plugin/marketplace.json': {
        name: 'market',
        owner: { name: 'Test' },
        plugins: names.map((name) => ({ name, source: `./${name}`, ...ENTRIES[name] })),
      },
    });
    await succeeds(claudeCommand(sandbox, ['plugin', 'marketplace', 'add', sandbox.path('~/market')]));
    for (const name of names) await succeeds(claudeCommand(sandbox, ['plugin', 'install', `${name}@market`]));
    const { init } = await runClaude(sandbox);
    const ours = (kind, all) => all.filter((name) => name.startsWith('zz')).map((name) => `${kind} ${name}`);
    const fired = sandbox.read('fired').trim().split('\n');
    const loaded = [
      ...ours('skill', init.slash_commands),
      ...ours('agent', init.agents),
      ...fired.map((name) => `hook ${name}`),
    ].sort();
    const markAt = ({ file, line }) =>
      /echo (\S+)/.exec(
        sandbox
          .read(file)
          .split('\n')
          .slice(line - 1)
          .join(''),
      )[1];
    const rows = () =>
      healthIn(sandbox)
        .rows.filter(({ state }) => state === 'healthy')
        .map(({ kind, name, location }) => `${kind} ${kind === 'hook' ? markAt(location) : name}`)
        .sort();
    assert.ok(fired.includes('inline') && fired.includes('added'));
    assert.deepEqual(rows(), loaded);
    sandbox.edit('~/.claude/plugins/known_marketplaces.json', (text) =>
      text.replace('"directory"', '"github"'),
    );
    assert.deepEqual(rows(), loaded);
  });
});
