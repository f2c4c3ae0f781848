import { PLUGIN, prove, withWitness } from './prove.js';

const MANIFEST = 'p/.claude-plugin/plugin.json';

describe('plugin-manifest, on Claude Code', () => {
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
