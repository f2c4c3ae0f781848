import assert from 'node:assert/strict';
import { runClaude, trustInClaude } from '../support/claude.js';
import { trustInCodex } from '../support/codex.js';
import { trustInGemini } from '../support/gemini.js';
import { installed, jsonOf, snapshot, succeeds } from '../support/installed.js';
import { entry } from '../support/inventory.js';
import { pathWithoutNode } from '../support/path.js';
import { putOnPath } from '../support/programs.js';
import { Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';

async function failuresIn(sandbox, options) {
  const { checks } = await jsonOf(sandbox, 'doctor', options);
  return Object.fromEntries(checks.filter(({ ok }) => !ok).map(({ name, detail }) => [name, detail]));
}

describe('tackle doctor', () => {
  it('passes all three real hosts once they trust the project, and leaves no trace in it', async () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini'));
    putOnPath(sandbox, 'claude', 'codex', 'gemini');
    trustInClaude(sandbox);
    trustInGemini(sandbox);
    await trustInCodex(sandbox);
    const before = snapshot(sandbox.project, { times: true });
    const { stdout } = await succeeds(sandbox.tackle('doctor'));
    assert.deepEqual(snapshot(sandbox.project, { times: true }), before);
    for (const host of ['claude', 'codex', 'gemini'])
      assert.match(
        stdout,
        new RegExp(
          `${host} program: \\d+\\.\\d+[^]*${host} probe: An event reached[^]*${host} last run: No record`,
        ),
      );
  });

  it('applies the `env` of a settings file only if the host loads that file, as `hooks run` does', async () => {
    const sandbox = await installed();
    sandbox.write({
      '~/.claude/settings.json': { hooks: { Stop: [entry('node --version && echo > ~/ran')] } },
    });
    const env = { PATH: pathWithoutNode() };
    for (const [settings, works] of [
      [{ env }, false],
      [{ env, model: 1 }, true],
    ]) {
      sandbox.write({ '.claude/settings.local.json': settings });
      await runClaude(sandbox);
      assert.equal(sandbox.has('~/ran'), works);
      const failures = await failuresIn(sandbox);
      assert.deepEqual([!failures['claude node'], !failures['claude probe']], [works, works]);
      const run = await jsonOf(sandbox, `hooks run ${sandbox.path('~/.claude/settings.json')}:8`);
      assert.equal(run.exitCode === 0, works);
    }
  });

  it('names the fix for each failure', async () => {
    assert.match((await failuresIn(new Sandbox())).install, /tackle install/);

    const sandbox = await installed();
    await succeeds(sandbox.tackle('install', '--host', 'codex', '--pack', 'activity'));
    await runClaude(sandbox);
    await trustInCodex(sandbox, { approves: () => false });
    sandbox.edit('.tackle/hooks/stop.cjs', (text) => `process.exit();\n${text}`);
    sandbox.edit('.claude/skills/tackle-spec/SKILL.md', (text) => `\n${text}`);
    sandbox.edit('.claude/settings.json', (text) => text.replace('"PreCompact"', '"PostCompact"'));
    sandbox.remove('.tackle/hooks/read-only-guard.cjs');
    commitAll(sandbox);
    const failures = await failuresIn(sandbox);
    assert.match(failures['claude program'], /npm install --global @anthropic-ai\/claude-code/);
    assert.match(failures['claude wiring'], /pre-compact on PreCompact.*tackle update/);
    assert.match(failures['claude skills'], /tackle-spec.*tackle reset tackle-spec/);
    assert.match(failures['claude probe'], /stop on Stop.*read-only-guard on PreToolUse.*tackle reset stop/);
    assert.match(failures['git hook'], /An update adds it/);
    assert.match(failures['codex trust'], /Not approved/);
    assert.match((await sandbox.tackle('doctor')).stdout, /claude last run: A hook last recorded/);

    sandbox.remove('~/.tackle');
    const bare = await failuresIn(sandbox, { env: { PATH: pathWithoutNode() } });
    assert.match(bare.runtime, /missing.*tackle install/);
    assert.match(bare['claude node'], /Put Node 20 or later on the PATH/);
  });
});
