// The functions of docs/reference/hook-scripts.md, called from each script that Tackle installs.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PipedSession } from '../support/hooks.js';
import { installed, noticesOf, release, succeeds } from '../support/installed.js';
import { REPOSITORY } from '../support/sandbox.js';
import { commitAll, taskFile, taskText } from '../support/tasks.js';

const SCRIPTS = readdirSync(join(REPOSITORY, 'hook-templates')).filter(
  (name) => name.endsWith('.cjs') && name !== 'run.cjs',
);
const GIT_HOOK = 'pre-commit.cjs';
const DOCUMENTED = readFileSync(join(REPOSITORY, 'docs/reference/hook-scripts.md'), 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('| `'))
  .flatMap((row) => Array.from(row.split('|')[1].matchAll(/`(\w+)\(/g), ([, name]) => name));
const REMOVAL = { tool_name: 'Bash', tool_input: { command: 'rm -r src' }, tool_use_id: 'toolu_1' };

/** Runs inside a script. It calls each function but the two that a script starts with, and gives what they return. */
const CALL_ALL = `async (tackle, start) => {
  const on = (event, payload) => ({ ...start, event, payload: { ...start.payload, ...payload } });
  const call = { id: '1', tool: 'Bash', command: 'rm -r src', input: {}, files: [] };
  return {
    record: tackle.record(start),
    waitForBackgroundHooks: await tackle.waitForBackgroundHooks(start),
    pruneLogs: tackle.pruneLogs(start, { days: 30, megabytes: 200 }),
    taskBriefing: await tackle.taskBriefing(start),
    taskSuggestion: await tackle.taskSuggestion(on('UserPromptSubmit', { prompt: 'add the dark mode' })),
    taskReminder: await tackle.taskReminder(on('Stop')),
    lastTaskReminder: tackle.lastTaskReminder(on('UserPromptSubmit')),
    overview: await tackle.overview(start, { maxLength: 3000, waitSeconds: 50 }),
    writeHandoff: tackle.writeHandoff(on('PreCompact')),
    handOver: tackle.handOver(on('SessionStart', { cause: 'compact' })),
    asFailure: (await tackle.asFailure(on('StopFailure'))).event,
    runSessionHooks: await tackle.runSessionHooks(on('UserPromptSubmit')),
    workflowNews: tackle.workflowNews(start),
    objectionToReader: tackle.objectionToReader(on('PreToolUse', { calls: [call] })),
    stageStructure: await tackle.stageStructure(),
    runCommitActions: await tackle.runCommitActions(),
    observe: tackle.observe(),
    replace: tackle.replace('a', '', 'b'),
    deny: tackle.deny('no'),
  };
}`;

describe('the functions for hook scripts', function () {
  this.timeout(120_000);
  let sandbox;
  before(async () => {
    sandbox = await installed({
      'src/theme.js': 'export function applyTheme() {}\n',
      [taskFile('t-1')]: taskText({ title: 'Add a dark mode', status: 'pending' }),
      [taskFile('t-2')]: taskText({ title: 'Fix the invoices', status: 'in_progress' }),
    });
    commitAll(sandbox);
  });

  /** Puts `code` in the place of the script's own, and keeps the way in which it loads the runtime. */
  const edit = (script, code) =>
    sandbox.edit(`.tackle/hooks/${script}`, (text) =>
      text.replace(/(?<=const tackle = loadRuntime\(\);\n)[^]*(?=\nfunction loadRuntime)/, () => code),
    );
  const run = (script, event, fields) =>
    sandbox.run(process.execPath, [sandbox.path(`.tackle/hooks/${script}`)], {
      input: JSON.stringify(new PipedSession(sandbox).payload(event, fields)),
    });

  for (const script of SCRIPTS) {
    it(`all work in ${script}`, async () => {
      const id = script.replace('.cjs', '');
      const start = {
        schemaVersion: 1,
        provider: 'claude',
        event: 'SessionStart',
        providerRef: id,
        projectPath: sandbox.project,
        receivedAt: new Date().toISOString(),
        payload: { calls: [], cwd: sandbox.project },
      };
      const results = `JSON.stringify(await (${CALL_ALL})(tackle, ${JSON.stringify(start)}), (_, v) => v ?? null)`;
      edit(
        script,
        script === GIT_HOOK
          ? `tackle.beforeCommit(async () => ({ text: ${results} }));`
          : `tackle.handle(async () => tackle.replace(${results}));`,
      );
      const answer = JSON.parse((await succeeds(run(script, 'SessionStart'))).stdout);
      const failure = `.tackle/state/${script}.failed`;
      assert.equal(sandbox.has(failure) && sandbox.read(failure), false);
      const got = script === GIT_HOOK ? answer : JSON.parse(answer.hookSpecificOutput.additionalContext);

      assert.deepEqual([...Object.keys(got), 'handle', 'beforeCommit'].sort(), DOCUMENTED.toSorted());
      assert.match(got.taskBriefing, /Fix the invoices/);
      assert.match(got.taskSuggestion, /start t-1/);
      assert.match(got.taskReminder, /Fix the invoices/);
      assert.match(got.lastTaskReminder, /Fix the invoices/);
      assert.match(got.overview, /applyTheme|theme\.js/);
      assert.match(got.handOver, /may have dropped details/);
      assert.match(got.objectionToReader, /only reads/);
      assert.equal(got.asFailure, 'StopFailure');
      assert.equal(got.workflowNews, '');
      assert.equal(got.runCommitActions.stop, false);
      assert.deepEqual(got.replace, { action: 'replace', text: 'a\n\nb' });
      for (const file of ['activity/%.jsonl', 'handoffs/%.md', 'workflow/sessions/%.json', 'pruned'])
        assert.ok(sandbox.has(`.tackle/state/${file.replace('%', `claude-${id}`)}`), file);
    });
  }

  it('block a call only from the guard', async () => {
    for (const script of SCRIPTS.filter((each) => each !== GIT_HOOK)) {
      edit(script, 'tackle.handle((event) => tackle.deny(tackle.objectionToReader(event)));');
      const { stdout } = await succeeds(run(script, 'PreToolUse', REMOVAL));
      assert.equal(stdout.includes('"deny"'), script === 'read-only-guard.cjs', script);
    }
  });

  it("stop only a commit, and only from git's hook", async () => {
    for (const script of [GIT_HOOK, 'stop.cjs'])
      edit(script, "tackle.beforeCommit(async () => ({ stop: true, text: 'Not yet.' }));");
    assert.equal((await run(GIT_HOOK)).code, 86);
    assert.deepEqual(JSON.parse((await succeeds(run('stop.cjs', 'Stop'))).stdout), {
      systemMessage: 'Not yet.',
    });
  });

  it('load one file of the runtime for a tool call', async () => {
    edit(
      'pre-tool-use.cjs',
      'tackle.handle((event) => (tackle.record(event), tackle.replace(JSON.stringify(Object.keys(require.cache)))));',
    );
    const { stdout } = await run('pre-tool-use.cjs', 'SessionStart');
    assert.deepEqual(JSON.parse(JSON.parse(stdout).hookSpecificOutput.additionalContext).slice(1), [
      sandbox.path('~/.tackle/runtime/dist/activity.cjs'),
    ]);
  });

  describe('that a script loads on first use', () => {
    const BORROWS = 'tackle.handle(async (event) => tackle.replace(await tackle.taskBriefing(event)));';

    it('come from the new runtime, if it was replaced after the script had started', async () => {
      const update = [join(release('9.0.0').from, 'dist/cli.cjs'), 'update'];
      edit(
        'session-end.cjs',
        `require('node:child_process').execFileSync(process.execPath, ${JSON.stringify(update)});${BORROWS}`,
      );
      assert.match((await succeeds(run('session-end.cjs', 'SessionStart'))).stdout, /Fix the invoices/);
      assert.equal(sandbox.readJson('~/.tackle/runtime/package.json').version, '9.0.0');
    });

    it('do not break the agent while their file is missing', async () => {
      edit('post-tool-use.cjs', BORROWS);
      sandbox.remove('~/.tackle/runtime/dist/session.cjs');
      assert.deepEqual(await run('post-tool-use.cjs', 'SessionStart'), {
        code: 0,
        stdout: '{}\n',
        stderr: '',
      });
      assert.match((await noticesOf(sandbox, 'failure'))[0].message, /MODULE_NOT_FOUND/);
    });
  });
});
