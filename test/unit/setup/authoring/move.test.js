import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { moveTo, scopesToMoveTo } from '../../../../src/setup/authoring/move.ts';
import { executable, Sandbox } from '../../../support/sandbox.js';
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
const move = (sandbox, name, scope, index) => applied(moveTo(...itemIn(sandbox, name, index), scope));
const refused = (files, name, scope, reason) =>
  assertRefused(() => move(new Sandbox(files), name, scope), reason);
const skillRunning = (command) =>
  definition('a', `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}\n`);

describe('the scopes to move to', () => {
  it("are the other ones that can hold the item, and none for what is not the user's to move", () => {
    const sandbox = new Sandbox({
      [SKILL]: skillRunning('date'),
      [LOCAL]: withHook('true'),
      [PROJECT]: withHook('node "$CLAUDE_PROJECT_DIR/.tackle/hooks/stop.cjs"'),
    });
    const scopes = (...where) => scopesToMoveTo(...itemIn(sandbox, ...where));
    assert.deepEqual(
      [scopes(SKILL), scopes(LOCAL), scopes(SKILL, 1), scopes(PROJECT)],
      [['user'], ['project', 'user'], [], []],
    );
    assertRefused(() => move(sandbox, LOCAL, 'local'), /already in/);
  });
});

describe('moving a skill, command or agent', () => {
  it("takes a skill's whole folder, and keeps the subfolder that names a command", () => {
    const sandbox = new Sandbox({
      [SKILL]: skillRunning('sh "${CLAUDE_PLUGIN_ROOT}/scripts/run.sh"'),
      '.claude/skills/a/scripts/run.sh': 'true\n',
      '.claude/commands/git/sync.md': 'Sync.',
      '~/.claude/agents/team/b.md': definition('b'),
    });
    assert.equal(move(sandbox, SKILL, 'user').open, sandbox.path(`~/${SKILL}`));
    move(sandbox, '.claude/commands/git/sync.md', 'user');
    move(sandbox, '~/.claude/agents/team/b.md', 'project');
    for (const name of [
      '~/.claude/skills/a/scripts/run.sh',
      '~/.claude/commands/git/sync.md',
      '.claude/agents/team/b.md',
    ])
      assert.ok(sandbox.has(name), name);
    assert.ok(!sandbox.has('.claude/skills/a'));
    assertClean(sandbox);
  });

  it('overwrites and shadows nothing', () => {
    refused(
      { [SKILL]: definition('a'), '~/.claude/skills/a/notes.txt': '' },
      SKILL,
      'user',
      /skills\/a is in the way/,
    );
    refused(
      { [SKILL]: definition('a'), '~/.claude/commands/a.md': 'A.' },
      SKILL,
      'user',
      /commands\/a\.md is in the way/,
    );
  });

  it('is refused where something that it needs would stay behind', () => {
    refused(
      { [SKILL]: definition('a', '', 'Run .claude/skills/a/run.sh') },
      SKILL,
      'user',
      /Line 5 .*CLAUDE_SKILL_DIR/,
    );
    refused(
      { [SKILL]: definition('a', '', '[Style](../../style.md)'), '.claude/style.md': '' },
      SKILL,
      'user',
      /stay behind/,
    );
    refused(
      { [SKILL]: skillRunning('sh "$CLAUDE_PROJECT_DIR/x.sh"'), 'x.sh': '' },
      SKILL,
      'user',
      /needs x\.sh/,
    );
    const forked = definition('a', 'context: fork\nagent: b\n');
    refused(
      { [SKILL]: forked, '.claude/agents/b.md': definition('b') },
      SKILL,
      'user',
      /Move the agent first/,
    );
    const agent = '~/.claude/agents/b.md';
    refused({ [`~/${SKILL}`]: forked, [agent]: definition('b') }, agent, 'project', /Move the skill first/);
  });

  it('is refused for a link', () => {
    const sandbox = new Sandbox({ 'shared/a/SKILL.md': definition('a') });
    mkdirSync(sandbox.path('.claude/skills'), { recursive: true });
    symlinkSync('../../shared/a', sandbox.path('.claude/skills/a'));
    assertRefused(() => move(sandbox, SKILL, 'user'), /is a link/);
  });
});

describe('moving a hook', () => {
  it('takes its matcher and keys along, and leaves the rest of both files alone', () => {
    const source = (handlers) =>
      windowsStyle(
        `{\n    "hooks": {\n        "PreToolUse": [{ "matcher": "Bash", "hooks": [${handlers}] }]\n    }\n}\n`,
      );
    const stays = '{"type":"command",  "command":"true"}';
    const sandbox = new Sandbox({
      [PROJECT]: source(`${stays}, { "type": "command", "command": "date", "timeout": 5 }`),
      [LOCAL]: '{\n\t"model":   "opus"\n}',
    });
    assert.equal(move(sandbox, PROJECT, 'local', 1).open, sandbox.path(LOCAL));
    assert.equal(sandbox.read(PROJECT), source(stays));
    const hooks = {
      PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'date', timeout: 5 }] }],
    };
    assert.equal(
      sandbox.read(LOCAL),
      JSON.stringify({ model: 'opus', hooks }, null, '\t').replace(' "opus"', '   "opus"'),
    );
  });

  it('leaves no empty group, and adds no second copy', () => {
    const sandbox = new Sandbox({
      [PROJECT]: { model: 'opus', ...withHook('true') },
      [USER]: withHook('true'),
    });
    move(sandbox, PROJECT, 'user');
    assert.deepEqual(
      [sandbox.readJson(PROJECT), sandbox.readJson(USER)],
      [{ model: 'opus' }, withHook('true')],
    );
  });

  it('brings its script to the user scope and back', () => {
    const inProject = withHook('"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh" --strict');
    const sandbox = new Sandbox({
      [PROJECT]: inProject,
      '.claude/hooks/guard.sh': executable('#!/bin/sh\ncat\n'),
    });
    move(sandbox, PROJECT, 'user');
    assert.deepEqual(sandbox.readJson(USER), withHook('"$HOME/.claude/hooks/guard.sh" --strict'));
    assert.equal(sandbox.read('~/.claude/hooks/guard.sh'), sandbox.read('.claude/hooks/guard.sh'));
    assertClean(sandbox);
    move(sandbox, USER, 'project');
    assert.deepEqual(sandbox.readJson(PROJECT), inProject);
  });

  it('puts no personal path into the shared file', () => {
    const sandbox = new Sandbox({
      'package.json': { type: 'module' },
      'x.py': '',
      '~/bin/a.js': "require('node:fs');\n",
    });
    sandbox.write({
      [LOCAL]: withHook(`python3 '${sandbox.path('x.py')}'`, 'Stop'),
      [USER]: withHook({ command: 'node', args: [sandbox.path('~/bin/a.js')] }),
    });
    move(sandbox, LOCAL, 'project');
    move(sandbox, USER, 'project');
    assert.deepEqual(sandbox.readJson(PROJECT).hooks, {
      ...withHook('python3 "$CLAUDE_PROJECT_DIR/x.py"', 'Stop').hooks,
      ...withHook({ command: 'node', args: ['${CLAUDE_PROJECT_DIR}/.claude/hooks/a.cjs'] }).hooks,
    });
    assertClean(sandbox);
    refused(
      { [USER]: withHook('sh ~/a.sh'), '~/a.sh': 'cat /home/ann/words' },
      USER,
      'project',
      /path of this machine/,
    );
    refused({ [LOCAL]: withHook('date >> /Users/ann/log') }, LOCAL, 'project', /path of this machine/);
  });

  it('keeps a command as it is that looks for its script first', () => {
    const guarded = withHook('[ ! -f "$CLAUDE_PROJECT_DIR/x.sh" ] || sh "$CLAUDE_PROJECT_DIR/x.sh"');
    const sandbox = new Sandbox({ [PROJECT]: guarded, 'x.sh': '' });
    move(sandbox, PROJECT, 'user');
    assert.deepEqual(sandbox.readJson(USER), guarded);
  });

  it('is refused where it would fail in other projects', () => {
    const toUser = (command, files, reason) =>
      refused({ [PROJECT]: withHook(command), ...files }, PROJECT, 'user', reason);
    toUser('make lint', {}, /run a task/);
    toUser('grep -f "$CLAUDE_PROJECT_DIR/banned.txt"', { 'banned.txt': '' }, /needs banned\.txt/);
    toUser('cat >> "$CLAUDE_PROJECT_DIR/.claude/calls.log"', {}, /uses \.claude\/calls\.log/);
    toUser('sh a.sh', { 'a.sh': 'grep -f "${CLAUDE_PROJECT_DIR}/words"', words: '' }, /uses words/);
    toUser('node a.cjs', { 'a.cjs': "require('zod');", 'node_modules/zod/index.js': '' }, /uses zod/);
    toUser('python3 a.py', { 'a.py': 'import json\nimport util\n', 'util.py': '' }, /uses util/);
    toUser('sh a.sh', { 'a.sh': 'cat "$(dirname "$0")/words"' }, /its own location/);
    toUser('sh a.sh', { 'a.sh': 'sh "$CLAUDE_PROJECT_DIR/lib/b.sh"', 'lib/b.sh': '' }, /uses lib\/b\.sh/);
    toUser('sh a.sh', { 'a.sh': 'true', '~/.claude/hooks/a.sh': 'false' }, /in the way/);
    const onWindows = new Sandbox(
      { [PROJECT]: withHook({ command: './a.ps1', shell: 'powershell' }), 'a.ps1': '' },
      { platform: 'win32' },
    );
    assertRefused(() => move(onWindows, PROJECT, 'user'), /cannot bring along/);
    toUser('exit 0;# disabled; sh a.sh', { 'a.sh': '' }, /Enable this hook first/);
  });

  it('is refused while the hook or either file is broken, and names the line', () => {
    refused(
      { [PROJECT]: withHook('true'), [LOCAL]: '{\n\n"a" 1}' },
      PROJECT,
      'local',
      /settings\.local\.json, line 3/,
    );
    refused(
      { [PROJECT]: `${JSON.stringify(withHook('true'))}\n}` },
      PROJECT,
      'local',
      /settings\.json, line 2/,
    );
    refused({ [PROJECT]: withHook('sh gone.sh') }, PROJECT, 'local', /Fix line 8/);
    refused(
      { [PROJECT]: { hooks: { Stop: [{ type: 'command', command: 'true' }] } } },
      PROJECT,
      'local',
      /Fix line/,
    );
  });
});
