import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { PipedSession } from '../support/hooks.js';
import { installed, jsonOf, LOCK, snapshot, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';
import { addTask } from '../support/tasks.js';
import { subjectsOf, workflowProject } from '../support/workflow.js';

describe('an install for several hosts', () => {
  it('takes the hosts that the project has files for, and keeps a comment on its line', async () => {
    const text = '{\n  "theme": "x" // Why.\n}\n';
    const sandbox = await installed({ '.gemini/settings.json': text });
    assert.deepEqual(Object.keys(sandbox.readJson(LOCK).hosts), ['gemini']);
    assert.match(sandbox.read('.gemini/settings.json'), /"x", \/\/ Why\.\n {2}"hooks"/);
    await succeeds(sandbox.tackle('uninstall'));
    assert.equal(sandbox.read('.gemini/settings.json'), text);
  });

  it('has no finding in its own files', async () => {
    const sandbox = await installed({}, {}, '--host', 'claude,codex,gemini,copilot');
    assert.deepEqual((await jsonOf(sandbox, 'check')).findings, []);
  });

  it("leaves Copilot out below the repository's root, and says so", async () => {
    const sandbox = new Sandbox({ 'app/.github/agents/a.agent.md': '', 'app/.claude/settings.json': {} });
    sandbox.git('init');
    const asked = await sandbox.tackle('install', 'app', '--host', 'copilot');
    assert.match(asked.stderr, /only at the root of a repository/);
    assert.ok(!sandbox.has('app/.tackle'));
    assert.match((await succeeds(sandbox.tackle('install', 'app'))).stdout, /Copilot .* leaves it out/);
    assert.deepEqual(Object.keys(sandbox.readJson(`app/${LOCK}`).hosts), ['claude']);
  });

  it('checks the scripts that share a command, each for itself', async () => {
    const sandbox = await installed({}, {}, '--host', 'claude,codex');
    sandbox.edit('.tackle/hooks/session-start.cjs', (text) => `${text}const x = ;\n`);
    sandbox.edit('.tackle/hooks/context-stop.cjs', (text) => `require('./gone.cjs');\n${text}`);
    const { findings } = await jsonOf(sandbox, 'check');
    assert.deepEqual([...new Set(findings.map(({ file, rule }) => `${file} ${rule}`))].sort(), [
      '.tackle/hooks/context-stop.cjs script-import',
      '.tackle/hooks/session-start.cjs script-syntax',
    ]);
    const { components } = await jsonOf(sandbox, 'status');
    const broken = components.filter(({ state }) => state === 'broken').map(({ id }) => id);
    assert.deepEqual(broken, ['session-start', 'context-stop']);
  });

  it('is as if they had never been added once some are taken out again', async () => {
    const sandbox = await installed();
    const before = snapshot(sandbox.project);
    await succeeds(sandbox.tackle('install', '--host', 'codex,gemini'));
    await succeeds(sandbox.tackle('uninstall', '--host', 'codex'));
    assert.deepEqual(
      [sandbox.has('.codex'), sandbox.has('.agents/skills/tackle-spec/SKILL.md')],
      [false, true],
    );
    await succeeds(sandbox.tackle('uninstall', '--host', 'gemini'));
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  it('works where one skills folder is a link to the other', async () => {
    const sandbox = new Sandbox({ '.agents/skills/mine.txt': '' });
    mkdirSync(sandbox.path('.claude'));
    symlinkSync('../.agents/skills', sandbox.path('.claude/skills'));
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex'));
    await succeeds(sandbox.tackle('uninstall', '--host', 'codex'));
    assert.deepEqual((await jsonOf(sandbox, 'update')).changes, []);
    await succeeds(sandbox.tackle('uninstall'));
    assert.deepEqual(Object.keys(snapshot(sandbox.project)), ['.agents/skills/mine.txt']);
  });
});

describe('an agent that has gone into a worktree', () => {
  it("searches the code there, has the project's tasks but commits there, and gets its files into the handoff", async () => {
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n' });
    const id = await addTask(sandbox, 'Uncommitted');
    const cwd = '.claude/worktrees/other';
    sandbox.git('worktree', 'add', cwd);
    const session = new PipedSession(sandbox);
    await session.fire('SessionStart');
    const launch = async (...args) =>
      (await sandbox.run('node', [sandbox.path('.claude/skills/tackle.cjs'), ...args], { cwd })).stdout;
    await launch('task', 'start', id);
    sandbox.write({ [`${cwd}/new.js`]: 'export function secondTree() {}\n', 'mine.js': '' });
    assert.match(await launch('search', 'second tree'), /new\.js:1/);
    assert.match(await launch('task', 'list'), /Uncommitted/);
    await session.fire('Stop', { cwd: sandbox.path(cwd) });
    assert.match(await launch('handoff'), /`\.claude\/worktrees\/other\/new\.js`/);
    assert.match(await launch('task', 'done', id, '--include', '.'), /Committed 1 file as \w+: new\.js\./);
    assert.deepEqual(subjectsOf(sandbox), ['Work']);
  });
});
