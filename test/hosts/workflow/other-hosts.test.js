import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { execCommand, runCodex } from '../../support/codex.js';
import { runGemini, runShellCommand } from '../../support/gemini.js';
import { jsonOf, succeeds } from '../../support/installed.js';
import { executable } from '../../support/sandbox.js';
import { commitAll, tasks } from '../../support/tasks.js';
import { eventually } from '../../support/wait.js';
import { actionOf, runsOf, trackStructure, workflowProject } from '../../support/workflow.js';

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
        host === 'codex' ? /Nothing was committed, because git's folder is read-only/ : /Committed 1 file/,
      );
      assert.match(heard, /until this agent session ends.*still open: d/);
      assert.match(heard, host === 'codex' ? /PAUSED in post-task/ : /work loop goes on/);
      assert.equal(heard.split('still open: d').length, 2);
      assert.match(
        await eventually(async () => (await actionOf(sandbox, 'summary')).message),
        host === 'codex' ? /Tasks blocked: b "b"/ : /Tasks done: b "b"/,
      );
      assert.ok((await runsOf(sandbox)).slice(2).every(({ session }) => session.startsWith(`${host}-`)));
      assert.ok((await jsonOf(sandbox, 'hooks')).hooks.every(({ enabled }) => enabled));
    });
  });

describe("the workflow, in Gemini's shell, which switches git's hooks off", () => {
  const CRITICAL_LINT = 'actions:\n  lint:\n    run: test ! -f bad.js\n    critical: true\n';

  async function finishing(file, prepare = () => {}) {
    const sandbox = await workflowProject({
      config: `mode: semi-auto\n${CRITICAL_LINT}`,
      board: { a: {} },
      commit: false,
    });
    sandbox.git('init');
    await succeeds(sandbox.tackle('install', '--host', 'gemini'));
    await trackStructure(sandbox);
    commitAll(sandbox);
    prepare(sandbox);
    const command = `${TACKLE} task start a; printf 'export const a = 1\\r\\n' > ${file}; ${TACKLE} task done a --include .; ${TACKLE} update`;
    const { requests } = await runGemini(sandbox, { script: [runShellCommand(command)], timeout: 100_000 });
    const isCommitted = sandbox.git('ls-tree', 'HEAD', file) !== '';
    return { sandbox, isCommitted, heard: JSON.stringify(requests.at(-1)) };
  }

  it('still stages the structure, and finds the git hook where it is', async () => {
    const { sandbox, isCommitted } = await finishing('good.js');
    assert.deepEqual([isCommitted, sandbox.has('pre-commit')], [true, false]);
    assert.match(sandbox.git('show', 'HEAD:.tackle/STRUCTURE.json'), /good\.js/);
  });

  it('still stops at a critical action', async () => {
    const { isCommitted, heard } = await finishing('bad.js');
    assert.equal(isCommitted, false);
    assert.match(heard, /Nothing was committed, because pre-commit's/);
  });

  it("neither runs the user's own hook nor commits past it", async () => {
    const { sandbox, isCommitted, heard } = await finishing('good.js', (project) =>
      project.edit('.git/hooks/pre-commit', (text) => `${text}touch ran\n`),
    );
    assert.deepEqual([isCommitted, sandbox.has('ran')], [false, false]);
    assert.match(heard, /would skip your pre-commit/);
  });

  /** A git whose system settings are these, as Git for Windows has its own. */
  const withSystemSettings = (settings, files) => (sandbox) => {
    const git = `#!/bin/sh\nGIT_CONFIG_SYSTEM=\${GIT_CONFIG_SYSTEM:-$HOME/system} PATH=\${PATH#*:} exec git "$@"\n`;
    sandbox.write({ '~/bin/git': executable(git), '~/system': settings, ...files });
    sandbox.variables.PATH = `${sandbox.path('~/bin')}:${sandbox.variables.PATH}`;
  };

  it("keeps the system's line ends", async () => {
    const { sandbox } = await finishing('good.js', withSystemSettings('[core]\nautocrlf = true\n'));
    assert.equal(sandbox.git('show', 'HEAD:good.js'), 'export const a = 1\n');
  });

  it("does not commit past the system's filter", async () => {
    const prepare = withSystemSettings('[filter "big"]\nclean = cat\n', {
      '.git/info/attributes': '*.js filter=big\n',
    });
    const { isCommitted, heard } = await finishing('good.js', prepare);
    assert.equal(isCommitted, false);
    assert.match(heard, /would skip your big filter/);
  });
});

describe("the workflow and the index, in Codex's sandbox", () => {
  it("read git's objects, and hear what a test in Node prints", async () => {
    const sandbox = await workflowProject({
      board: { s: { type: 'story' }, a: { story: 's' } },
      commit: false,
      files: {
        'package.json': { scripts: { test: 'node fail.cjs' } },
        'fail.cjs': 'console.log(6 * 7, "expected"); console.error(6 * 9, "found"); process.exitCode = 3;\n',
        'cart.js': 'export function total() {}\n',
        'shop.js': "import { total } from './cart.js';\ntotal();\n",
      },
    });
    await succeeds(sandbox.tackle('install', '--host', 'codex'));
    commitAll(sandbox);
    sandbox.write({ 'cart.js': 'export function total(items) {}\n' });
    const script = ['callers', 'task start a', 'task done a'].map((each) =>
      execCommand(`${TACKLE} ${each}`, { yield_time_ms: 30_000 }),
    );
    const { requests } = await runCodex(sandbox, { script, timeout: 100_000 });
    assert.match(JSON.stringify(requests.at(-1)), /shop\.js:2.*exited with 3.*42 expected.*54 found/);
  });
});
