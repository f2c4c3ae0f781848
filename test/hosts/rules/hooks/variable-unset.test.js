import assert from 'node:assert/strict';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, MARK, play, PLUGIN, prove, runs, runsScript, skillWith } from './prove.js';

describe('variable-unset, on Claude Code', () => {
  it('a field of the input', () =>
    prove('variable-unset', 'warning', { bad: runs(`[ "$CLAUDE_TOOL_NAME" = Bash ] && ${MARK}`) }));

  it("a plugin's root in the settings", () =>
    prove('variable-unset', 'error', { bad: runs(`${MARK}; ls "\${CLAUDE_PLUGIN_ROOT}"`) }));

  it("the skill's folder", () =>
    prove('variable-unset', 'error', {
      bad: {
        ...skillWith({ PreToolUse: [{ hooks: [hook('bash "${CLAUDE_SKILL_DIR}/a.sh"')] }] }),
        '.claude/skills/a/a.sh': MARK,
      },
      prompt: '/a',
    }));

  it('a placeholder', () =>
    prove('variable-unset', 'error', {
      bad: runs('touch "$HOME/ran" ${tool_input.command}'),
      clean: runs(MARK),
      blocks: true,
    }));

  it('the host sets what Tackle says, and none of the others', async () => {
    const hooks = {
      SessionStart: [{ hooks: [hook('env >> "$HOME/env"')] }],
      PostToolUse: [{ hooks: [hook('env >> "$HOME/env"')] }],
    };
    const { sandbox } = await play(new Sandbox({ 'p/hooks/hooks.json': { hooks } }), { args: PLUGIN.args });
    const isSet = (name) => new RegExp(`^${name}=`, 'm').test(sandbox.read('~/env'));
    const { set, onlyInInput, mistakenForRoot } = hookFacts.variables;
    assert.deepEqual([...set.keys(), ...onlyInInput.keys(), ...mistakenForRoot].filter(isSet), [
      ...set.keys(),
    ]);
  });

  for (const name of ['CLAUDE_PROJECT_ROOT', 'workspaceFolder'])
    it(`${name} for the project's folder`, () =>
      prove('variable-unset', 'error', { bad: { ...runs(`bash "\${${name}}/a.sh"`), 'a.sh': MARK } }));

  it('a variable in a script', () =>
    prove('variable-unset', 'warning', {
      bad: runsScript(`[ -n "\${CLAUDE_SESSION_ID:-}" ] && ${MARK}`),
      clean: runsScript(`[ -n "$CLAUDE_CODE_SESSION_ID" ] && ${MARK}`),
    }));
});
