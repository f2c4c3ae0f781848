import assert from 'node:assert/strict';
import { claudeCommand } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { PLUGIN, prove, withWitness } from './prove.js';

const MANIFEST = 'p/.claude-plugin/plugin.json';

/** For each key, a value that the host rejects and one that it takes. */
const ENTRIES = {
  channels: [[{}], [{ server: 'a' }]],
  commands: [{ a: { description: 'a' } }, { a: { content: 'a' } }],
  dependencies: [[{}], []],
  lspServers: [{ a: { command: 'a' } }, { a: { command: 'a', extensionToLanguage: { '.a': 'a' } } }],
  mcpServers: [{ a: { command: 'true', args: 'b' } }, { a: { command: 'true' } }],
  monitors: [[{ name: 'a', command: 'true' }], [{ name: 'a', command: 'true', description: 'a' }]],
  skills: ['./absent', './'],
  userConfig: [{ a: { type: 'string' } }, { a: { type: 'string', title: 'a', description: 'a' } }],
};

const server = (command, ending) => ({ a: { command, extensionToLanguage: { [ending]: 'a' } } });
const option = (name, keys) => ({ [name]: { type: 'string', title: 'a', description: 'a', ...keys } });
const DETAILS = [
  ['lspServers', [server('a b', '.a'), server('/a b', '.a')]],
  ['lspServers', [server('a', 'a'), server('a', '.a')]],
  ['types', ['./a.ts', undefined]],
  ['userConfig', [option('a-b'), option('a_b')]],
  ['userConfig', [option('a', { required: 'true' }), option('a', { required: true })]],
];

describe('plugin-manifest, on Claude Code', () => {
  it('faults the entries for which the host reports an error, and not their twins', async () => {
    const manifests = [...Object.entries(ENTRIES), ...DETAILS].flatMap(([key, values], nth) =>
      values.map((value, index) => ({ name: `${nth + 10}-${key.toLowerCase()}${index}`, [key]: value })),
    );
    const sandbox = new Sandbox(
      Object.fromEntries(
        manifests.map((each) => [`~/.claude/skills/${each.name}/.claude-plugin/plugin.json`, each]),
      ),
    );
    const listed = JSON.parse((await claudeCommand(sandbox, ['plugin', 'list', '--json'])).stdout);
    const bad = manifests.map(({ name }) => name).filter((name) => name.endsWith('0'));
    assert.deepEqual(listed.flatMap(({ id, errors }) => (errors ? id.split('@')[0] : [])).sort(), bad);
    assert.deepEqual([...new Set(findingsIn(sandbox).map(({ file }) => file.place.plugin.name))], bad);
  });

  it('a description of the hooks that is no string', () =>
    prove('plugin-manifest', 'error', {
      ...PLUGIN,
      bad: { 'p/hooks/hooks.json': { description: 1, hooks: withWitness() } },
      clean: { 'p/hooks/hooks.json': { description: 'a', hooks: withWitness() } },
    }));

  for (const fault of [
    { name: undefined },
    { name: 'my plugin' },
    { version: 1 },
    { skills: 'skills' },
    { agents: './agents' },
    { hooks: 'hooks/hooks.json' },
    { dependencies: ['absent'] },
  ]) {
    it(`${Object.entries(fault)}`, () =>
      prove('plugin-manifest', 'error', {
        ...PLUGIN,
        prepare: (sandbox) => {
          PLUGIN.prepare(sandbox);
          sandbox.write({ [MANIFEST]: { name: 'p', ...fault } });
        },
        bad: {
          'p/hooks/hooks.json': { hooks: withWitness() },
          'p/agents/a.md': '---\nname: a\ndescription: Does.\n---\n',
        },
        clean: { [MANIFEST]: { name: 'p', version: '1', skills: '.', agents: ['./agents/a.md'] } },
      }));
  }
});
