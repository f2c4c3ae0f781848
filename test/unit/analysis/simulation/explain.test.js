import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { explain } from '../../../../src/analysis/simulation/explain.ts';
import { OFF_PREFIX } from '../../../../src/analysis/inventory/hook-table.ts';
import { Sandbox } from '../../../support/sandbox.js';
import { withPlugin } from '../rules/hooks/fixtures.js';
import { SETTINGS, definition, entry, inventoryOf, oneHook } from './fixtures.js';

const SKILL = '.claude/skills/review/SKILL.md';
const CONFIG = '.tackle/hooks.yaml';
const hooks = { PreToolUse: [entry('true')] };

const forBash = (files, argument) =>
  explain(inventoryOf(new Sandbox(files)), { kind: 'tool', tool: 'Bash', argument }).stages;

function forSkill(fields, files) {
  const inventory = inventoryOf(new Sandbox({ [SKILL]: definition(fields), ...files }));
  return explain(inventory, {
    kind: 'definition',
    file: inventory.files.find(({ name }) => name === 'review'),
  });
}

describe('explain', () => {
  for (const [reason, files] of [
    [/matcher "bash" does not match Bash/, oneHook('PreToolUse', 'true', { matcher: 'bash' })],
    [/does not meet its "if", Edit/, oneHook('PreToolUse', 'true', { if: 'Edit' })],
    [/Did you mean "PreToolUse"/, oneHook('preToolUse', 'true')],
    [/settings.json switches all hooks off/, { [SETTINGS]: { hooks, disableAllHooks: true } }],
    [/drops this whole file.*settings.json:\d+/, { [SETTINGS]: { hooks, model: 4 } }],
    [/It is switched off/, oneHook('PreToolUse', `${OFF_PREFIX}true`)],
    [/drops this whole file/, { [SETTINGS]: { hooks, model: 4 }, [CONFIG]: 'check: { ignore: [.claude] }' }],
    [
      /"model" must be/,
      { [SETTINGS]: { hooks, model: 4 }, [CONFIG]: 'check: { rules: { settings-value: off } }' },
    ],
    [/only once this folder is trusted/, { '.claude/agents/a.md': definition({ name: 'a', hooks }) }],
    [/only inside the agent a/, { '~/.claude/agents/a.md': definition({ name: 'a', hooks }) }],
    [/forked skill's hooks never fire/, { [SKILL]: definition({ context: 'fork', hooks }) }],
    [/does not load the skill/, { '.claude/skills/review/skill.md.txt': definition({ hooks }) }],
  ]) {
    it(`gives the reason ${reason.source}`, () => {
      const [{ runs, why }] = forBash(files)[0].hooks;
      assert.equal(runs, false);
      assert.match(why, reason);
    });
  }

  it('leaves "if" open where the command is not known', () => {
    const files = oneHook('PreToolUse', 'true', { if: 'Bash(git push:*)' });
    const only = (command) => forBash(files, command)[0].hooks[0].only;
    assert.deepEqual(only(), ['if the call meets Bash(git push:*)']);
    assert.deepEqual(only('$DEPLOY'), []);
    assert.deepEqual(only('cd web && git push'), []);
  });

  it("has a skill's hook run on the main thread only, once the skill has been used", () => {
    const [main, subagent] = forBash({ [SKILL]: definition({ hooks }) }).map((stage) => stage.hooks[0]);
    assert.deepEqual([main.runs, main.only], [true, ['once the skill review has been used']]);
    assert.equal(subagent.runs, false);
  });

  it('says of a hook that runs that it will fail', () => {
    const [{ runs, why }] = forBash(oneHook('PreToolUse', 'sh "$CLAUDE_PROJECT_DIR/gone.sh"'))[0].hooks;
    assert.equal(runs, true);
    assert.match(why, /gone\.sh/);
  });

  it('keeps both of two identical hooks that are for different calls', () => {
    const PreToolUse = ['Bash', 'Edit'].map((matcher) => entry('true', { matcher }));
    const main = forSkill({}, { [SETTINGS]: { hooks: { PreToolUse } } }).stages.find(
      ({ id }) => id === 'main',
    );
    assert.deepEqual(
      main.hooks.map(({ runs }) => runs),
      [true, true],
    );
  });

  it('leaves out a way to start the skill that is barred', () => {
    const firstStage = (fields) =>
      forSkill(fields)
        .stages.map(({ id }) => id)
        .slice(0, 2);
    assert.deepEqual(firstStage({ 'user-invocable': false }), ['called', 'main']);
    assert.deepEqual(firstStage({ 'disable-model-invocation': true }), ['typed', 'main']);
  });

  it('has nothing fire for a skill that is switched off', () => {
    const { obstacle, stages } = forSkill({ hooks }, { [SETTINGS]: { skillOverrides: { review: 'off' } } });
    assert.deepEqual([obstacle, stages], [`${SETTINGS} switches the skill review off.`, []]);
  });

  it('heeds no switch in a file that the host drops', () => {
    const runsBeside = (local) =>
      forBash({
        [SETTINGS]: { hooks },
        '.claude/settings.local.json': { disableAllHooks: true, ...local },
      })[0].hooks.at(-1).runs;
    assert.equal(runsBeside({ hooks: { Stop: [{ command: 'true' }] } }), false);
    assert.equal(runsBeside({ model: 4 }), true);
    assert.equal(runsBeside({ hooks: { PreToolUse: [entry('true', { timeout: '5' })] } }), true);
  });

  it('runs no hook of a plugin whose manifest does not parse', () => {
    const sandbox = withPlugin({ 'hooks/hooks.json': { hooks }, '.claude-plugin/plugin.json': '{ "name" }' });
    const [{ runs, why }] = explain(inventoryOf(sandbox), { kind: 'tool', tool: 'Bash' }).stages[0].hooks;
    assert.equal(runs, false);
    assert.match(why, /drops this whole plugin.*plugin\.json:1/);
  });
});
