import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { execCommand, runCodex } from '../../support/codex.js';
import { runGemini, runShellCommand } from '../../support/gemini.js';
import { jsonOf, succeeds } from '../../support/installed.js';
import { commitAll, tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import { actionOf, runsOf, workflowProject } from '../../support/workflow.js';

const SESSIONS = '.tackle/state/workflow/sessions';
const TACKLE = 'node .agents/skills/tackle.cjs';

for (const [host, run, shell] of [
  ['codex', runCodex, (command) => execCommand(command, { yield_time_ms: 30_000 })],
  ['gemini', runGemini, runShellCommand],
])
  describe(`the workflow, on ${host}`, () => {
    it("reaches the model from a terminal and from its own commands, each once, and ends the session's toggles", async () => {
      const board = { a: { 'blocked-by': 'c' }, b: { 'blocked-by': 'd' }, c: {}, d: {} };
      const sandbox = await workflowProject({ config: 'mode: semi-auto\n', board, commit: false });
      await succeeds(sandbox.tackle('install', '--host', host));
      commitAll(sandbox);
      await tasks(sandbox, 'start', 'a');
      await tasks(sandbox, 'unblock', 'a');
      await tasks(sandbox, 'done', 'a');
      const commands = ['hooks toggle on-blocker off', 'task start b && touch b.txt', 'task done b'];
      let hostPid;
      const script = (_, index) => {
        const [name] = readdirSync(sandbox.path(SESSIONS));
        hostPid ??= sandbox.readJson(`${SESSIONS}/${name}`).hostPid;
        return commands.map((each) => shell(`${TACKLE} ${each}`))[index];
      };
      let pid;
      const drive = async (child) => ((pid = child.pid), child.stdin.end());
      const { requests } = await run(sandbox, { script, drive, timeout: 100_000 });
      assert.equal(hostPid, pid, 'Only its process would tell that the host was killed.');

      assert.match(JSON.stringify(requests[0]), /still open: c/);
      const heard = JSON.stringify(requests.at(-1));
      // Codex's sandbox keeps git read-only.
      assert.match(
        heard,
        host === 'codex' ? /Nothing was committed, as git's folder is read-only/ : /Committed 1 file/,
      );
      assert.match(heard, /until this agent session ends.*still open: d.*work loop goes on/);
      assert.equal(heard.split('still open: d').length, 2);
      assert.match(
        await eventually(async () => (await actionOf(sandbox, 'summary')).message),
        /Tasks done: b "b"/,
      );
      assert.ok((await runsOf(sandbox)).slice(2).every(({ session }) => session.startsWith(`${host}-`)));
      assert.ok((await jsonOf(sandbox, 'hooks')).hooks.every(({ enabled }) => enabled));
    });
  });
