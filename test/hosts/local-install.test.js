import assert from 'node:assert/strict';
import { runClaude, trustInClaude } from '../support/claude.js';
import { execCommand, runCodex, trustInCodex } from '../support/codex.js';
import { runGemini, runShellCommand } from '../support/gemini.js';
import { loggedStepsOf, untilLogged, succeeds } from '../support/installed.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { commitAll } from '../support/tasks.js';

async function installedLocally(host) {
  const sandbox = new Sandbox({ 'a.js': 'export const a = 1;\n' });
  commitAll(sandbox);
  await succeeds(sandbox.tackle('install', '--local', '--host', host));
  return sandbox;
}

describe('a local install', () => {
  const RUNS = {
    claude: (sandbox) => runClaude(sandbox, { script: [bash(untilLogged())] }),
    codex: (sandbox) => trustInCodex(sandbox).then(() => runCodex(sandbox, { script: [execCommand('ls')] })),
    gemini: (sandbox) => runGemini(sandbox, { script: [runShellCommand('ls')] }),
  };
  for (const [host, run] of Object.entries(RUNS)) {
    it(`gives ${host} its hooks and skills, though git ignores them`, async () => {
      const sandbox = await installedLocally(host);
      const { requests } = await run(sandbox);
      assert.match(JSON.stringify(requests), /tackle-context-pack/);
      assert.equal((await loggedStepsOf(sandbox)).length, 1);
      assert.equal(sandbox.git('status', '--short'), '');
    });
  }

  it("runs each hook once in a worktree, where Claude Code also reads the main checkout's local settings", async () => {
    const sandbox = await installedLocally('claude');
    const cwd = '../other';
    sandbox.git('worktree', 'add', cwd);
    await succeeds(sandbox.tackle('install', '--local', { cwd }));
    trustInClaude(sandbox);
    const { events } = await runClaude(sandbox, { cwd, script: [bash(untilLogged())] });
    const starts = events.filter(
      ({ subtype, hook_event }) => subtype === 'hook_started' && hook_event === 'PreToolUse',
    );
    assert.deepEqual([starts.length, (await loggedStepsOf(sandbox, { cwd })).length], [1, 1]);
    assert.equal(sandbox.git('-C', cwd, 'status', '--short'), '');
  });
});
