import { PLUGIN, prove, SETTINGS, withWitness } from './prove.js';

const SOUND = JSON.stringify({ hooks: withWitness() });

describe('settings-syntax, on Claude Code', () => {
  it('a comment', () => prove('settings-syntax', 'error', { bad: { [SETTINGS]: `// Why\n${SOUND}` } }));

  it('a trailing comma, and not a byte order mark', () =>
    prove('settings-syntax', 'error', { bad: { [SETTINGS]: `\ufeff${SOUND.slice(0, -1)},}` } }));

  it('a root that is a list', () =>
    prove('settings-syntax', 'error', { bad: { [SETTINGS]: `[${SOUND}]` }, clean: { [SETTINGS]: SOUND } }));

  it("a byte order mark in a plugin's file", () =>
    prove('settings-syntax', 'error', {
      ...PLUGIN,
      bad: { 'p/hooks/hooks.json': `\ufeff${SOUND}` },
      clean: { 'p/hooks/hooks.json': SOUND },
    }));

  for (const [fault, manifest] of [
    ['a trailing comma', '{ "name": "p", }'],
    ['nothing', ''],
  ])
    it(`${fault} in a plugin's manifest, and not a byte order mark`, () =>
      prove('settings-syntax', 'error', {
        ...PLUGIN,
        prepare: (sandbox) => {
          PLUGIN.prepare(sandbox);
          sandbox.write({ 'p/.claude-plugin/plugin.json': manifest });
        },
        bad: { 'p/hooks/hooks.json': SOUND },
        clean: { 'p/.claude-plugin/plugin.json': '\ufeff{ "name": "p", "hooks": {} }' },
      }));
});
