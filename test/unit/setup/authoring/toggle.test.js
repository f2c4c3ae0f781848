import assert from 'node:assert/strict';
import fc from 'fast-check';
import { canSwitch, switchOff, switchOn } from '../../../../src/setup/authoring/toggle.ts';
import { statusOf } from '../../../../src/analysis/status/status.ts';
import { locationOf } from '../../../../src/analysis/inventory/item.ts';
import { holds } from '../../../support/properties.js';
import { Sandbox } from '../../../support/sandbox.js';
import {
  applied,
  assertClean,
  assertRefused,
  definition,
  itemIn,
  LOCAL,
  PROJECT,
  USER,
  windowsStyle,
  withHook,
} from './support.js';

const SKILL = '.claude/skills/a/SKILL.md';
const AGENT = '.claude/agents/b.md';
const off = (...where) => applied(switchOff(...itemIn(...where)));
const on = (...where) => applied(switchOn(...itemIn(...where)));
const skillWith = (command) =>
  definition('a', `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}\n`);

describe('the switch of a skill or agent', () => {
  it("goes into the local settings for a project's, and the user's for a user's", () => {
    const sandbox = new Sandbox({
      [SKILL]: definition('a'),
      [AGENT]: definition('b'),
      '~/.claude/commands/c.md': 'C.',
    });
    for (const name of [SKILL, AGENT, '~/.claude/commands/c.md']) off(sandbox, name);
    assert.deepEqual(sandbox.readJson(LOCAL), {
      skillOverrides: { a: 'off' },
      permissions: { deny: ['Agent(b)'] },
    });
    assert.deepEqual(sandbox.readJson(USER), { skillOverrides: { c: 'off' } });
    assertClean(sandbox);
    assertRefused(() => off(sandbox, AGENT), /already off/);
  });

  it('leaves the same bytes after off and on', () => {
    const before = windowsStyle('{\n    "permissions": { "deny": ["Read(.env)"] },\n    "model": "opus"\n}');
    const sandbox = new Sandbox({ [SKILL]: definition('a'), [AGENT]: definition('b'), [LOCAL]: before });
    for (const name of [SKILL, AGENT]) off(sandbox, name);
    for (const name of [SKILL, AGENT]) on(sandbox, name);
    assert.equal(sandbox.read(LOCAL), before);
    assertRefused(() => on(sandbox, SKILL), /already on/);
  });

  it('is taken out of every file that holds it', () => {
    const sandbox = new Sandbox({
      [SKILL]: definition('a'),
      [AGENT]: definition('b'),
      [LOCAL]: { skillOverrides: { a: 'off' } },
      [PROJECT]: {
        skillOverrides: { a: 'off', z: 'off' },
        permissions: { deny: ['Task(b)', 'Bash', 'Agent(b)'] },
      },
      [USER]: { permissions: { deny: ['Agent(b)'] } },
    });
    for (const name of [SKILL, AGENT]) on(sandbox, name);
    assert.deepEqual(
      [LOCAL, PROJECT, USER].map((name) => sandbox.readJson(name)),
      [{}, { skillOverrides: { z: 'off' }, permissions: { deny: ['Bash'] } }, {}],
    );
  });

  it("goes where a project's own entry cannot overrule it", () => {
    const mine = '~/.claude/skills/a/SKILL.md';
    const sandbox = new Sandbox({ [mine]: definition('a'), [PROJECT]: { skillOverrides: { a: 'on' } } });
    off(sandbox, mine);
    assert.deepEqual(sandbox.readJson(LOCAL), { skillOverrides: { a: 'off' } });
  });

  it('leaves a file alone that does not parse', () => {
    const sandbox = new Sandbox({ [SKILL]: definition('a'), [LOCAL]: '{\n// Mine\n}' });
    assertRefused(() => off(sandbox, SKILL), /settings\.local\.json, line 2/);
  });
});

describe('the switch of a hook', () => {
  it('is a prefix, behind which the hook keeps its script and place and has no faults', () => {
    const sandbox = new Sandbox({ [PROJECT]: withHook('python3 $CLAUDE_PROJECT_DIR/gone.py || exit 1') });
    const [, before] = itemIn(sandbox, PROJECT);
    off(sandbox, PROJECT);
    const [inventory, after] = itemIn(sandbox, PROJECT);
    assert.deepEqual(
      sandbox.readJson(PROJECT),
      withHook('exit 0;# disabled; python3 $CLAUDE_PROJECT_DIR/gone.py || exit 1'),
    );
    const identity = (item) => [
      locationOf(item),
      item.hook.script,
      item.hook.launches.map(({ program }) => program),
    ];
    assert.deepEqual(identity(after), identity(before));
    assert.match(statusOf(after, inventory).off.message, /switched off/);
    assertClean(sandbox);
  });

  it('gives back the same bytes for any command', () => {
    const sandbox = new Sandbox();
    const piece = fc.constantFrom(
      '"',
      "'",
      '\n',
      '\t',
      ' ',
      '\\',
      '#',
      '$(',
      'exit 2',
      'é',
      '😀',
      'node a.js',
    );
    holds(fc.array(piece, { minLength: 1 }), fc.boolean(), (pieces, escapes) => {
      const json = JSON.stringify(withHook(pieces.join('')), null, 4);
      const before = windowsStyle(escapes ? json.replaceAll('é', '\\u00e9') : json);
      sandbox.write({ [PROJECT]: before });
      off(sandbox, PROJECT);
      assert.deepEqual(
        JSON.parse(sandbox.read(PROJECT).slice(1)),
        withHook(`exit 0;# disabled; ${pieces.join('')}`),
      );
      on(sandbox, PROJECT);
      assert.equal(sandbox.read(PROJECT), before);
    });
  });

  it('keeps a command of several lines from running, even one with a syntax error', async () => {
    const sandbox = new Sandbox({ [PROJECT]: withHook('echo "one\ntwo"\nif (') });
    off(sandbox, PROJECT);
    const { command } = sandbox.readJson(PROJECT).hooks.PreToolUse[0].hooks[0];
    for (const shell of ['sh', 'bash'])
      assert.deepEqual(await sandbox.run(shell, ['-c', command]), { code: 0, stdout: '', stderr: '' });
  });

  it('works in frontmatter, however the command is quoted', () => {
    for (const command of [
      'node a.js',
      '"node \\"a.js\\""',
      "'node ''a.js'''",
      '|\n            one\n            two',
    ]) {
      const sandbox = new Sandbox({ [SKILL]: skillWith(command) });
      off(sandbox, SKILL, 1);
      assert.equal(itemIn(sandbox, SKILL, 1)[1].hook.switchedOff, true);
      assertClean(sandbox);
      on(sandbox, SKILL, 1);
      assert.equal(sandbox.read(SKILL), skillWith(command));
    }
  });

  it('works in PowerShell too', () => {
    const sandbox = new Sandbox({ [PROJECT]: withHook({ command: 'Get-Date', shell: 'powershell' }) });
    const before = sandbox.read(PROJECT);
    off(sandbox, PROJECT);
    assert.match(sandbox.read(PROJECT), /"exit 0;# disabled; Get-Date"/);
    on(sandbox, PROJECT);
    assert.equal(sandbox.read(PROJECT), before);
  });

  it('does not exist where it would not be safe', () => {
    for (const settings of [
      withHook({ type: 'prompt', prompt: 'Safe?' }),
      withHook({ type: 'http', url: 'http://localhost:1/' }),
      withHook({ command: 'node', args: ['a.js'] }),
      withHook('make-worktree', 'WorktreeCreate'),
      `${JSON.stringify(withHook('true'))},`,
    ]) {
      const sandbox = new Sandbox({ [PROJECT]: settings });
      assert.equal(canSwitch(...itemIn(sandbox, PROJECT)), false);
      assertRefused(() => off(sandbox, PROJECT), /no safe switch/);
    }
    const aliased = new Sandbox({
      [SKILL]: skillWith('&a date\n        - type: command\n          command: *a'),
    });
    for (const index of [1, 2]) assert.equal(canSwitch(...itemIn(aliased, SKILL, index)), false);
  });

  it('does not undo a setting that switches all hooks off', () => {
    const sandbox = new Sandbox({ [PROJECT]: withHook('true'), [USER]: { disableAllHooks: true } });
    assertRefused(() => on(sandbox, PROJECT), /~\/\.claude\/settings\.json switches more/);
  });
});
