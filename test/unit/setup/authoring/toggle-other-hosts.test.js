import assert from 'node:assert/strict';
import { canSwitch, switchOff, switchOn } from '../../../../src/setup/authoring/toggle.ts';
import { itemRow } from '../../../../src/health/rows/item-row.ts';
import { tomlAgent } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';
import { applied, assertRefused, definition, itemIn, withHook } from './support.js';

const SHARED = '.agents/skills/a/SKILL.md';
const CODEX = '~/.codex/config.toml';
const GEMINI = '.gemini/settings.json';
const off = (...where) => applied(switchOff(...itemIn(...where)));
const on = (...where) => applied(switchOn(...itemIn(...where)));

function rowOf(...where) {
  const [inventory, item] = itemIn(...where);
  const { state, actions } = itemRow(item, inventory);
  return [state, ...actions.filter((action) => action.endsWith('able'))];
}

describe('the switches of Codex and Gemini', () => {
  it('take a shared skill off both, and give the same bytes back', () => {
    const before = { [CODEX]: '# Mine.\r\nmodel = "m"\r\n', [GEMINI]: '{\n  // Mine.\n  "ui": {}\n}\n' };
    const sandbox = new Sandbox({ [SHARED]: definition('a'), ...before });
    assert.equal(off(sandbox, SHARED).changes.length, 2);
    assert.deepEqual(rowOf(sandbox, SHARED), ['disabled', 'enable']);
    on(sandbox, SHARED);
    assert.deepEqual([sandbox.read(CODEX), sandbox.read(GEMINI)], Object.values(before));
  });

  it('leave a host alone that is not in use', () => {
    const sandbox = new Sandbox({ [SHARED]: definition('a'), [GEMINI]: {} });
    off(sandbox, SHARED);
    assert.deepEqual([rowOf(sandbox, SHARED), sandbox.has('~/.codex')], [['disabled', 'enable'], false]);
  });

  it('go both ways for a shared skill that one host has off', () => {
    const sandbox = new Sandbox({
      [SHARED]: definition('a'),
      [CODEX]: '',
      [GEMINI]: { skills: { disabled: ['A', 'b'] } },
    });
    assert.deepEqual(rowOf(sandbox, SHARED), ['healthy', 'enable', 'disable']);
    on(sandbox, SHARED);
    assert.deepEqual(sandbox.readJson(GEMINI), { skills: { disabled: ['b'] } });
  });

  it("take a hook out of Gemini's own list", () => {
    const sandbox = new Sandbox({
      [GEMINI]: { ...withHook('true', 'BeforeTool'), hooksConfig: { disabled: ['true'] } },
    });
    on(sandbox, GEMINI);
    assert.deepEqual(sandbox.readJson(GEMINI), withHook('true', 'BeforeTool'));
  });

  it("take a hook out of Codex's own state, and keep its approval", () => {
    const sandbox = new Sandbox({ '.codex/hooks.json': withHook('true', 'Stop') });
    const approved = `[hooks.state.${JSON.stringify(`${sandbox.path('.codex/hooks.json')}:stop:0:0`)}]\ntrusted_hash = "a"\n`;
    sandbox.write({ [CODEX]: `${approved}enabled = false\n` });
    on(sandbox, '.codex/hooks.json');
    assert.equal(sandbox.read(CODEX), approved);
  });

  for (const path of ['~/.codex/skills/a/SKILL.md', 'skills/a/SKILL.md'])
    it(`know a skill that Codex's settings call ${path}`, () => {
      const skill = '~/.codex/skills/a/SKILL.md';
      const config = `model = "m"\n\n[[skills.config]]\npath = "${path}"\nenabled = false\n`;
      const sandbox = new Sandbox({ [skill]: definition('a'), [CODEX]: config });
      assert.deepEqual(rowOf(sandbox, skill), ['disabled', 'enable']);
      on(sandbox, skill);
      assert.equal(sandbox.read(CODEX), 'model = "m"\n');
    });

  it('leave each comment of a list behind a comma', () => {
    const listOf = (middle) =>
      `{ "skills": { "disabled": [\n  "x", // why x\n  ${middle}// why a\n  "y"\n] } }`;
    const sandbox = new Sandbox({ [SHARED]: definition('a'), [GEMINI]: listOf('"a",') });
    on(sandbox, SHARED);
    assert.equal(sandbox.read(GEMINI), listOf(''));
  });

  it('change no setting that covers more, and no file that does not parse', () => {
    const sandbox = new Sandbox({ [SHARED]: definition('a'), [GEMINI]: { skills: { enabled: false } } });
    assertRefused(() => on(sandbox, SHARED), /switches more than this skill off/);
    sandbox.write({ [CODEX]: 'model = "m"\n[broken\n' });
    assertRefused(() => off(sandbox, SHARED), /config\.toml, line 2/);
  });

  it('are not offered for an agent of Codex, or a hook with a second command', () => {
    const files = {
      '.codex/agents/b.toml': tomlAgent('b'),
      '.codex/hooks.json': withHook({ command: 'true', commandWindows: 'rem' }),
    };
    const sandbox = new Sandbox(files);
    for (const name of Object.keys(files)) assert.ok(!canSwitch(...itemIn(sandbox, name)));
  });
});
