import assert from 'node:assert/strict';
import { agentWith, hook, MARK, PLUGIN, prove, SETTINGS, skillWith, withWitness } from './prove.js';

const QUOTED = [{ hooks: [hook('true', { timeout: '5' })] }];

describe('hook-shape, on Claude Code', () => {
  for (const event of ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'])
    it(`a bare handler under ${event} costs the file`, () =>
      prove('hook-shape', 'error', {
        bad: { [SETTINGS]: { hooks: withWitness({ [event]: [hook('true')] }) } },
      }));

  it('a fault under another event costs only that hook', async () => {
    const hooks = [hook(MARK, { timeout: '5' }), hook('touch "$HOME/other"')];
    const { sandbox } = await prove('hook-shape', 'error', {
      bad: { [SETTINGS]: { hooks: { PostToolUse: [{ hooks }] } } },
    });
    assert.ok(sandbox.has('~/other'));
  });

  it("it costs a plugin's file", () =>
    prove('hook-shape', 'error', {
      ...PLUGIN,
      bad: { 'p/hooks/hooks.json': { hooks: withWitness({ PreToolUse: QUOTED }) } },
    }));

  it("it costs a skill's hooks, but not the skill", async () => {
    const { init } = await prove('hook-shape', 'error', {
      bad: skillWith(withWitness({ PreToolUse: QUOTED })),
      prompt: '/a',
    });
    assert.ok(init.skills.includes('a'));
  });

  it('it costs a whole agent', () =>
    prove('hook-shape', 'error', {
      bad: agentWith({ PreToolUse: QUOTED }),
      works: ({ init }) => init.agents.includes('a'),
    }));
});
