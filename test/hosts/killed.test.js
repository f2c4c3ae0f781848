// A host that is killed fires no hook and writes no last record.
import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { execCommand, runCodex } from '../support/codex.js';
import { runCopilot, shell } from '../support/copilot.js';
import { runGemini, runShellCommand } from '../support/gemini.js';
import { jsonOf, succeeds } from '../support/installed.js';
import { bash } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const TOKEN = `ghp_${'aB3dE5fG7hJ9'.repeat(3)}`;
const PROMPT = `Push with ${TOKEN}`;
const WAIT = 'touch started; until [ -e go ]; do sleep 0.1; done';
const HOSTS = {
  claude: [runClaude, bash(WAIT)],
  codex: [runCodex, execCommand(WAIT, { yield_time_ms: 30_000 })],
  gemini: [runGemini, runShellCommand(WAIT)],
  copilot: [runCopilot, shell(WAIT)],
};

describe('the call of a host that is killed', () => {
  const CASES = [
    ['claude'],
    ['copilot'],
    ['codex', 'installed'],
    ['gemini', 'installed'],
    ['copilot', 'installed'],
  ];
  for (const [host, installed] of CASES) {
    it(`is interrupted, and says why: ${host}, ${installed ?? 'with nothing installed'}`, async () => {
      const [sandbox, [run, answer]] = [new Sandbox(), HOSTS[host]];
      if (installed) await succeeds(sandbox.tackle('install', '--host', host));
      const statuses = async () => (await jsonOf(sandbox, 'activity')).steps.map(({ status }) => status);
      await run(sandbox, {
        prompt: PROMPT,
        script: [answer],
        async drive(child) {
          const message = { type: 'user', message: { role: 'user', content: PROMPT } };
          if (host === 'claude') child.stdin.write(`${JSON.stringify(message)}\n`);
          else child.stdin.end();
          await eventually(() => assert.ok(sandbox.has('started')));
          await eventually(async () => assert.deepEqual(await statuses(), ['running']));
          child.kill('SIGKILL');
          sandbox.write({ go: '' });
        },
      });
      const [{ id }] = (await jsonOf(sandbox, 'activity')).steps;
      const { step, reason } = await jsonOf(sandbox, `activity --step ${id}`);
      assert.equal(step.status, 'interrupted');
      assert.match(reason, /was killed or crashed before/);
      for (const command of ['activity', 'activity --list'])
        assert.match((await sandbox.tackle(...command.split(' '))).stdout, /Push with \[redacted\]/i);
    });
  }
});
