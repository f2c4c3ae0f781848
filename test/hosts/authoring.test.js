import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { newAgent, newHook, newSkill } from '../../src/setup/authoring/create.ts';
import { moveTo, scopesToMoveTo } from '../../src/setup/authoring/move.ts';
import { canSwitch, switchOff, switchOn } from '../../src/setup/authoring/toggle.ts';
import { claudeCommand, runClaude, toolResults } from '../support/claude.js';
import { succeeds } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import {
  applied,
  definition,
  inventoryOf,
  itemIn,
  LOCAL,
  PROJECT,
  USER,
  withHook,
} from '../unit/setup/authoring/support.js';
import { listed, textOf } from './rules/definitions/prove.js';
import { HOSTS } from '../../src/hosts/index.ts';

const SKILL = '.claude/skills/zzskill/SKILL.md';
const AGENT = '.claude/agents/zzagent.md';
const SCOPE_BY_LANGUAGE = { node: 'project', sh: 'local', python: 'user' };
const ONE_CALL = { script: [bash('true')] };

const exitsOf = ({ events }, event) =>
  events
    .filter(({ subtype, hook_event }) => subtype === 'hook_response' && hook_event === event)
    .map(({ exit_code }) => exit_code);
const isBlocked = async (sandbox, options) =>
  toolResults(await runClaude(sandbox, { ...ONE_CALL, ...options }))[0].is_error === true;
const uncomment = (sandbox, path) => sandbox.edit(path, (text) => text.replace(/^(#|\/\/) {3}/m, ''));

describe('authoring, against Claude Code', () => {
  it('loads a new skill and agent with their description, in both scopes, and not while they are off', async () => {
    const sandbox = new Sandbox();
    const description = `Fix: bug #12 --- "now", it's \\ 日本語 😀`;
    applied(newSkill(inventoryOf(sandbox), HOSTS.claude, { scope: 'project', name: 'zzskill', description }));
    applied(
      newAgent(inventoryOf(sandbox), HOSTS.claude, {
        scope: 'project',
        name: 'zzagent',
        description,
        tools: ['Read', 'Grep'],
      }),
    );
    const told = async () => listed('zzskill', 'zzagent')(await runClaude(sandbox));
    const loaded = [description, `${description} (Tools: Read, Grep)`];
    const each = (folder, change) =>
      [SKILL, AGENT].map((name) => applied(change(...itemIn(sandbox, folder + name))));

    for (const [folder, next] of [
      ['', 'user'],
      ['~/', 'project'],
    ]) {
      assert.deepEqual(await told(), loaded);
      each(folder, switchOff);
      assert.deepEqual(await told(), [null, null]);
      each(folder, switchOn);
      each(folder, (...item) => moveTo(...item, next));
    }
    assert.deepEqual(await told(), loaded);
  });

  it('fires a new hook in each language and scope, which changes nothing until its example is used', async () => {
    const sandbox = new Sandbox();
    const events = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'];
    const scripts = {};
    for (const [language, scope] of Object.entries(SCOPE_BY_LANGUAGE)) {
      for (const event of events) {
        const name = `${event.toLowerCase()}-${language}`;
        scripts[name] = applied(
          newHook(inventoryOf(sandbox), HOSTS.claude, { scope, event, name, language }),
        ).open;
      }
    }
    const run = await runClaude(sandbox, ONE_CALL);
    for (const event of events) assert.deepEqual(exitsOf(run, event), [0, 0, 0], event);
    assert.equal(run.requests.length, 2);

    for (const [name, path] of Object.entries(scripts))
      if (/^(session|pretool|stop)/.test(name)) uncomment(sandbox, path);
    const answered = await runClaude(sandbox, ONE_CALL);
    assert.match(textOf(answered.requests[0]), /Some text\./);
    assert.deepEqual(exitsOf(answered, 'PreToolUse'), [2, 2, 2]);
    assert.deepEqual(exitsOf(answered, 'Stop'), [2, 2, 2, 0, 0, 0]);
  });

  it('takes the JSON answers that new scripts show', async () => {
    const sandbox = new Sandbox();
    for (const event of ['PermissionRequest', 'PostToolUse']) {
      const hook = { scope: 'project', event, name: event.toLowerCase(), language: 'sh' };
      const { open } = applied(newHook(inventoryOf(sandbox), HOSTS.claude, hook));
      sandbox.edit(open, (text) => text.replace(/^# {3}(.*)/m, "echo '$1'").replace('"deny"}', '"allow"}'));
    }
    const { requests } = await runClaude(sandbox, {
      script: [bash('touch made')],
      allowTools: false,
      args: ['--permission-mode', 'default'],
    });
    assert.ok(sandbox.has('made'));
    assert.match(JSON.stringify(requests[1].messages), /Some text\./);
  });

  for (const language of Object.keys(SCOPE_BY_LANGUAGE)) {
    it(`still makes worktrees with a new WorktreeCreate hook in ${language}`, async () => {
      const sandbox = new Sandbox();
      applied(
        newHook(inventoryOf(sandbox), HOSTS.claude, {
          scope: 'project',
          event: 'WorktreeCreate',
          name: 'tree',
          language,
        }),
      );
      sandbox.git('init');
      sandbox.git('commit', '--allow-empty', '-m', 'Start');
      const { init } = await runClaude(sandbox, { args: ['--worktree', 'zz'] });
      assert.equal(init.cwd, sandbox.path('.claude/worktrees/zz'));
      assert.match(sandbox.git('worktree', 'list'), /worktree-zz/);
    });
  }

  it('still removes its own worktrees with a new WorktreeRemove hook', async () => {
    const sandbox = new Sandbox();
    applied(
      newHook(inventoryOf(sandbox), HOSTS.claude, {
        scope: 'project',
        event: 'WorktreeRemove',
        name: 'tree',
        language: 'sh',
      }),
    );
    sandbox.git('init');
    sandbox.git('commit', '--allow-empty', '-m', 'Start');
    const script = [
      call('EnterWorktree', { name: 'zz' }),
      call('ExitWorktree', { action: 'remove', discard_changes: true }),
    ];
    const results = toolResults(await runClaude(sandbox, { script }));
    assert.deepEqual(
      results.map(({ is_error }) => Boolean(is_error)),
      [false, false],
    );
    assert.ok(!sandbox.has('.claude/worktrees/zz'));
  });

  it('fires a moved hook from each scope, and from the user scope in another project', async () => {
    const sandbox = new Sandbox({
      [PROJECT]: withHook('sh "$CLAUDE_PROJECT_DIR/tools/mark.sh"'),
      'tools/mark.sh': 'printf x >> "$HOME/fired"\n',
    });
    mkdirSync(sandbox.path('../other'));
    for (const [from, to, cwd] of [
      [PROJECT, 'local', '.'],
      [LOCAL, 'user', '../other'],
      [USER, 'project', '.'],
    ]) {
      applied(moveTo(...itemIn(sandbox, from), to));
      assert.equal(await isBlocked(sandbox, { cwd }), false);
    }
    assert.equal(sandbox.read('~/fired'), 'xxx');
  });

  it('does not run a hook while it is off, even after rewriting the file', async () => {
    const sandbox = new Sandbox({
      [PROJECT]: withHook('echo "No,\nnever." >&2\nexit 2'),
      '~/market/.claude-plugin/marketplace.json': {
        name: 'market',
        owner: { name: 'Test' },
        plugins: [{ name: 'zz', source: './zz' }],
      },
      '~/market/zz/.claude-plugin/plugin.json': { name: 'zz' },
      '~/market/zz/skills/a/SKILL.md': definition('a'),
      '~/market/zz/agents/b.md': definition('b'),
    });
    assert.equal(await isBlocked(sandbox), true);
    applied(switchOff(...itemIn(sandbox, PROJECT)));
    await succeeds(claudeCommand(sandbox, ['plugin', 'marketplace', 'add', sandbox.path('~/market')]));
    await succeeds(claudeCommand(sandbox, ['plugin', 'install', 'zz@market', '--scope', 'project']));
    assert.ok(sandbox.readJson(PROJECT).enabledPlugins);
    assert.equal(await isBlocked(sandbox), false);
    applied(switchOn(...itemIn(sandbox, PROJECT)));
    assert.equal(await isBlocked(sandbox), true);

    // Of a plugin's items, only an agent has a switch, and none can move.
    const agent = itemIn(sandbox, '~/market/zz/agents/b.md');
    assert.equal(canSwitch(...itemIn(sandbox, '~/market/zz/skills/a/SKILL.md')), false);
    assert.deepEqual(scopesToMoveTo(...agent), []);
    applied(switchOff(...agent));
    assert.deepEqual(listed('zz:a', 'zz:b')(await runClaude(sandbox)), ['Does a.', null]);
  });

  it("does not run a hook in a skill's frontmatter while it is off", async () => {
    const hooks = 'hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: touch fired\n';
    const sandbox = new Sandbox({ [SKILL]: definition('zzskill', hooks) });
    for (const [flip, fires] of [
      [switchOff, false],
      [switchOn, true],
    ]) {
      applied(flip(...itemIn(sandbox, SKILL, 1)));
      assert.deepEqual(exitsOf(await runClaude(sandbox, { prompt: '/zzskill' }), 'Stop'), [0]);
      assert.equal(sandbox.has('fired'), fires);
    }
  });
});
