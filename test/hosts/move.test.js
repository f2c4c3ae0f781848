import assert from 'node:assert/strict';
import { moveTo } from '../../src/setup/authoring/move.ts';
import { runClaude, toolResults } from '../support/claude.js';
import { call } from '../support/model.js';
import { executable, Sandbox } from '../support/sandbox.js';
import {
  applied,
  assertRefused,
  definition,
  itemIn,
  LOCAL,
  PROJECT,
  USER,
  withHook,
} from '../unit/setup/authoring/support.js';

const move = (sandbox, file, scope) => applied(moveTo(...itemIn(sandbox, file), scope));
const skill = (name) => `.claude/skills/${name}/SKILL.md`;
const AGENT = '.claude/agents/critic.md';

describe('what is held back stays so after a move, on Claude Code', () => {
  const names = ['off', 'hidden', 'denied', 'free'];
  const switches = {
    skillOverrides: { off: 'off', hidden: 'user-invocable-only' },
    permissions: { deny: ['Skill(denied)', 'Task(critic)', 'Skill(another)'] },
  };
  const files = { ...Object.fromEntries(names.map((name) => [skill(name), name])), [AGENT]: 'critic' };
  const defined = (prefix) =>
    Object.fromEntries(Object.entries(files).map(([file, name]) => [prefix + file, definition(name)]));

  async function assertHeld(sandbox, cwd) {
    const script = [call('Skill', { skill: 'denied' }), call('Skill', { skill: 'free' })];
    const run = await runClaude(sandbox, { cwd, script });
    const told = JSON.stringify(run.requests[0]);
    assert.deepEqual(
      ['off', 'hidden', 'critic', 'free'].filter((name) => told.includes(`Does ${name}.`)),
      ['free'],
    );
    assert.deepEqual(
      toolResults(run).map((result) => result.is_error === true),
      [true, false],
    );
  }

  it('in another project, once it is in the user scope', async () => {
    const sandbox = new Sandbox({ ...defined(''), [LOCAL]: switches, '../other/file': '' });
    for (const file of Object.keys(files)) move(sandbox, file, 'user');
    assert.deepEqual(sandbox.readJson(USER).permissions.deny, ['Skill(denied)', 'Agent(critic)']);
    await assertHeld(sandbox, '../other');
  });

  it('for someone else, once it is in the project', async () => {
    const sandbox = new Sandbox({ ...defined('~/'), [USER]: switches });
    for (const file of Object.keys(files)) move(sandbox, `~/${file}`, 'project');
    sandbox.write({ [USER]: {} });
    await assertHeld(sandbox, '.');
  });

  it('under a rule for many, which goes along for this one alone', () => {
    const deny = ['Agent', 'Skill(de:*)'];
    const sandbox = new Sandbox({ ...defined(''), [PROJECT]: { permissions: { deny } } });
    for (const file of [AGENT, skill('denied'), skill('free')]) move(sandbox, file, 'user');
    assert.deepEqual(sandbox.readJson(USER), { permissions: { deny: ['Agent(critic)', 'Skill(denied)'] } });
  });

  it('under a switch for all hooks, which cannot go along', () => {
    const sandbox = new Sandbox({
      [PROJECT]: withHook('true'),
      [LOCAL]: { disableAllHooks: true },
      [skill('a')]: definition('a', `hooks: ${JSON.stringify(withHook('true').hooks)}\n`),
    });
    for (const file of [PROJECT, skill('a')])
      assertRefused(() => move(sandbox, file, 'user'), /would run in your other projects/);
    move(sandbox, PROJECT, 'local');
    assertRefused(() => move(sandbox, LOCAL, 'project'), /would run for others/);
  });
});

describe('a moved hook runs on Claude Code, however its path was quoted', () => {
  const script = executable('#!/bin/sh\necho "$1" >> "$HOME/ran"\n');
  const cases = {
    project: [
      USER,
      '~/bin/a.sh',
      ['~/bin/a.sh', 'sh ~/"bin/a.sh"', '"$HOME"/bin/a.sh', 'sh "${HOME}/bin/a.sh"', "sh -c '~/bin/a.sh $0'"],
    ],
    user: [
      PROJECT,
      'bin/a.sh',
      [
        './bin/a.sh',
        "sh 'bin/a.sh'",
        '"$CLAUDE_PROJECT_DIR"/bin/a.sh',
        `sh -c '"$CLAUDE_PROJECT_DIR/bin/a.sh" $0'`,
      ],
    ],
  };
  for (const [scope, [from, path, commands]] of Object.entries(cases)) {
    it(`to the ${scope} scope`, async () => {
      const hooks = commands.map((command, index) => ({ type: 'command', command: `${command} ${index}` }));
      const sandbox = new Sandbox({ [from]: { hooks: { Stop: [{ hooks }] } }, [path]: script });
      for (let left = commands.length; left > 0; left--) move(sandbox, from, scope);
      sandbox.write({ [path]: '' });
      await runClaude(sandbox);
      assert.deepEqual(sandbox.read('~/ran').trim().split('\n').sort(), Object.keys(commands));
    });
  }
});
