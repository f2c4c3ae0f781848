import assert from 'node:assert/strict';
import { diagnose } from '../../src/health/doctor/doctor.ts';
import { runClaude } from '../support/claude.js';
import { execCommand, runCodex } from '../support/codex.js';
import { runGemini } from '../support/gemini.js';
import { contextOf, entry, healthIn } from '../support/inventory.js';
import { findingsIn } from '../support/rules.js';
import { Sandbox } from '../support/sandbox.js';
import { canLayOverEtc, withEtc } from '../support/system.js';

const leaving = (name, event = 'Stop', keys) => ({ hooks: { [event]: [entry(`touch ~/${name}`, keys)] } });
const rowsOf = (host, sandbox) => healthIn(sandbox).rows.filter(({ hosts }) => hosts.includes(host));
const statesOf = (host, sandbox) =>
  Object.fromEntries(rowsOf(host, sandbox).map(({ scope, state }) => [scope, state]));
const traces = (sandbox) => ['project', 'managed'].filter((name) => sandbox.has(`~/${name}`));

(canLayOverEtc ? describe : describe.skip)("the machine's own configuration", () => {
  it('allows only managed hooks in Claude Code, and the row names the setting', async () => {
    const sandbox = withEtc(new Sandbox({ '.claude/settings.json': leaving('project') }), {
      'claude-code/managed-settings.json': { ...leaving('managed'), allowManagedHooksOnly: true },
    });
    await runClaude(sandbox);
    assert.deepEqual(traces(sandbox), ['managed']);
    assert.deepEqual(statesOf('claude', sandbox), { project: 'disabled', managed: 'healthy' });
    const [project, managed] = rowsOf('claude', sandbox);
    assert.match(project.remarks[0].message, /allowManagedHooksOnly in .*managed-settings\.json/);
    assert.deepEqual(
      managed.actions.filter((action) => ['disable', 'move'].includes(action)),
      [],
    );
  });

  it('keeps Claude Code from starting where it does not parse, and the doctor says so', async () => {
    const sandbox = withEtc(new Sandbox({ '.claude/settings.json': leaving('project') }), {
      'claude-code/managed-settings.json': '{ "model": "opus", }',
    });
    assert.equal((await runClaude(sandbox)).code, 1);
    assert.deepEqual(statesOf('claude', sandbox), { project: 'broken' });
    const { ok, detail } = (await diagnose(contextOf(sandbox))).find(({ name }) => name === 'claude policy');
    assert.equal(ok, false);
    assert.match(detail, /managed-settings\.json: Claude Code refuses to start/);
  });

  it('allows only managed hooks in Codex, which need no approval', async () => {
    const sandbox = withEtc(new Sandbox({ '.codex/hooks.json': leaving('project') }), {
      'codex/requirements.toml': 'allow_managed_hooks_only = true',
      'codex/hooks.json': leaving('managed'),
    });
    await runCodex(sandbox);
    assert.deepEqual(traces(sandbox), ['managed']);
    assert.deepEqual(statesOf('codex', sandbox), { project: 'disabled', managed: 'healthy' });
  });

  it("overrules a project's settings in Gemini", async () => {
    const settings = { ...leaving('project', 'AfterAgent'), hooksConfig: { enabled: true } };
    const sandbox = withEtc(new Sandbox({ '.gemini/settings.json': settings }), {
      'gemini-cli/settings.json': { hooksConfig: { enabled: false } },
    });
    assert.equal((await runGemini(sandbox, { timeout: 200_000 })).code, 0);
    assert.deepEqual(traces(sandbox), []);
    assert.deepEqual(statesOf('gemini', sandbox), { project: 'disabled' });
  });

  for (const [shell, isBash] of [
    ['/bin/sh', false],
    ['/bin/bash', true],
    ['/usr/bin/fish', true],
  ])
    it(`gives Codex the login shell ${shell}`, async () => {
      const hooks = { Stop: [entry('[[ -n $BASH_VERSION ]] && touch ~/project')] };
      const sandbox = withEtc(new Sandbox({ '.codex/hooks.json': { hooks } }), {
        passwd: `root:x:0:0::/root:${shell}\n`,
      });
      sandbox.loginShell = shell;
      await runCodex(sandbox);
      assert.equal(sandbox.has('~/project'), isBash);
      assert.equal(
        findingsIn(sandbox).some(({ rule }) => rule === 'command-bashism'),
        !isBash,
      );
    });
});

describe('"onFailure": "block" in Codex', () => {
  it('keeps its approval, and blocks the call when the hook fails', async () => {
    const sandbox = new Sandbox({
      '.codex/hooks.json': { hooks: { PreToolUse: [entry('false', { onFailure: 'block' })] } },
    });
    await runCodex(sandbox, { script: [execCommand('touch made')] });
    assert.equal(sandbox.has('made'), false);
    assert.notEqual(statesOf('codex', sandbox).project, 'inactive');
    const { stdout } = await sandbox.tackle('hooks', 'run', '--tool', 'Bash(touch made)');
    assert.match(stdout, /will block the call/);
  });

  for (const [event, runs] of [
    ['PreModelRequest', false],
    ['Stop', true],
  ])
    it(`on ${event}`, async () => {
      const sandbox = new Sandbox({ '.codex/hooks.json': leaving('project', event, { onFailure: 'block' }) });
      await runCodex(sandbox);
      assert.equal(sandbox.has('~/project'), runs);
      assert.deepEqual(
        findingsIn(sandbox).map(({ rule }) => rule),
        runs ? [] : ['hook-type'],
      );
    });
});
