import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../../src/platform/disk.ts';
import { repositoryFiles } from '../../src/setup/plugin/files.ts';
import { claudeCommand, runClaude } from '../support/claude.js';
import { jsonOf, snapshot, loggedStepsOf, stepsOf, succeeds } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { commandsNamedIn } from '../support/skills.js';
import { addTask, commitAll } from '../support/tasks.js';

const seen = ({ requests }) => JSON.stringify(requests.at(-1).messages);

async function withPlugin(marketplace) {
  const sandbox = new Sandbox({ 'src/cart.js': 'export function cartTotal() {}\n' });
  commitAll(sandbox);
  await succeeds(sandbox.tackle('plugin', sandbox.path('~/my plugin')));
  const folder = marketplace ?? sandbox.path('~/my plugin');
  for (const args of [
    ['validate', '--strict', folder],
    ['marketplace', 'add', folder],
    ['install', 'tackle@tackle'],
  ])
    await succeeds(claudeCommand(sandbox, ['plugin', ...args]));
  return sandbox;
}

describe('the plugin, on Claude Code', () => {
  for (const [source, marketplace] of [['`tackle plugin`'], ['this repository', REPOSITORY]]) {
    it(`installs from ${source}, works from a subfolder, and writes only what git ignores`, async () => {
      const sandbox = await withPlugin(marketplace);
      const script = (request, index) => (index === 0 ? bash(commandsNamedIn(request)[0]) : undefined);
      const run = await runClaude(sandbox, {
        prompt: '/tackle:tackle-context-pack',
        cwd: 'src',
        allowTools: false,
        script,
      });
      assert.equal(run.init.skills.filter((name) => name.startsWith('tackle:')).length, 10);
      assert.ok(run.init.agents.includes('tackle:tackle-reader'));
      assert.match(JSON.stringify(run.requests[0].messages), /Codebase overview/);
      // On its way out the host may kill the hook of the last call's end, which the transcript makes up for.
      assert.equal((await loggedStepsOf(sandbox)).length, 1);
      assert.deepEqual(
        (await stepsOf(sandbox)).map(({ status }) => status),
        ['ok'],
      );
      assert.match((await jsonOf(sandbox, 'handoff')).text, /The session ended/);
      assert.match((await sandbox.tackle('doctor')).stdout, /ok +install: The plugin[^]*ok +claude probe/);
      assert.equal(sandbox.git('status', '--short', '-uall'), '');
      assert.deepEqual(
        (await jsonOf(sandbox, 'status')).components.filter(({ state }) => state !== 'healthy'),
        [],
      );
    });

    it(`guards its agent in the fork, and nobody else, when installed from ${source}`, async () => {
      const sandbox = await withPlugin(marketplace);
      const script = (request, index) => [bash('touch made'), bash(commandsNamedIn(request)[0])][index];
      assert.match(
        seen(await runClaude(sandbox, { prompt: '/tackle:tackle-search total', script })),
        /This agent only reads.*src\/cart\.js:1/,
      );
      assert.ok(!sandbox.has('made'));
      await runClaude(sandbox, { script: [bash('touch made')] });
      assert.ok(sandbox.has('made'));
    });

    it(`lets the review run its commands with no permission, when installed from ${source}`, async () => {
      const sandbox = await withPlugin(marketplace);
      sandbox.write({ 'src/cart.js': 'export function cartTotal(items) {}\n' });
      const script = (request, index) =>
        index === 0 ? bash(commandsNamedIn(request).find((each) => each.endsWith('callers'))) : undefined;
      const run = await runClaude(sandbox, {
        prompt: '/tackle:tackle-review rounding',
        allowTools: false,
        script,
      });
      assert.match(seen(run), /gave either: rounding.*tool_result.*cartTotal/);
    });
  }

  it("lets a fork read its steps where a policy forbids skills' commands", async () => {
    const sandbox = await withPlugin(REPOSITORY);
    sandbox.write({ '.claude/settings.json': { disableSkillShellExecution: true } });
    const script = ({ messages }, index) =>
      index === 0
        ? call('Read', { file_path: /read them in `(.*?)`/.exec(JSON.stringify(messages))[1] })
        : undefined;
    const run = await runClaude(sandbox, {
      prompt: '/tackle:tackle-search total',
      allowTools: false,
      script,
    });
    assert.match(seen(run), /tool_result.*<phrasing>/);
  });

  it('records and injects nothing twice beside an install in the project', async () => {
    const sandbox = await withPlugin();
    await succeeds(sandbox.tackle('install'));
    await addTask(sandbox, 'Water the ferns');
    const run = await runClaude(sandbox, { script: [bash('ls')] });
    assert.equal(seen(run).match(/Water the ferns/g).length, 1);
    const log = sandbox.read(`.tackle/state/activity/claude-${run.init.session_id}.jsonl`);
    assert.deepEqual(
      [/"SessionStart"/g, /"PreToolUse"/g].map((event) => log.match(event).length),
      [1, 1],
    );
  });

  it('says once how to get a missing runtime, and is otherwise silent', async () => {
    const sandbox = await withPlugin();
    sandbox.remove('~/.tackle');
    const run = await runClaude(sandbox, { script: [bash('touch made')] });
    const answers = run.events.filter(({ subtype }) => subtype === 'hook_response');
    assert.equal(answers.filter(({ stdout }) => stdout.includes('.vsix')).length, 1);
    assert.deepEqual(
      answers.filter(({ outcome }) => outcome === 'error'),
      [],
    );
    assert.deepEqual([sandbox.has('made'), sandbox.has('.tackle')], [true, false]);
  });

  it("answers for all of an event's scripts at once, and with {} whatever goes wrong", async () => {
    const sandbox = await withPlugin();
    await addTask(sandbox, 'Water the ferns');
    const answerTo = async (input) =>
      (await succeeds(sandbox.tackle('hook', '--provider', 'claude', '--event', 'SessionStart', { input })))
        .stdout;
    const { hookSpecificOutput } = JSON.parse(
      await answerTo('{"session_id":"a","hook_event_name":"SessionStart"}'),
    );
    assert.equal(hookSpecificOutput.hookEventName, 'SessionStart');
    assert.match(hookSpecificOutput.additionalContext, /ferns[^]*Codebase overview/);
    assert.equal(await answerTo('not JSON'), '{}\n');
  });

  it("is not written over somebody else's plugin", async () => {
    const sandbox = new Sandbox({ 'mine/.claude-plugin/plugin.json': { name: 'mine' } });
    const before = snapshot(sandbox.project);
    assert.equal((await sandbox.tackle('plugin', 'mine')).code, 1);
    assert.deepEqual(snapshot(sandbox.project), before);
  });

  it('has files in this repository that are up to date (`npm run marketplace`)', () => {
    const read = (name) => readFileSync(join(REPOSITORY, name), 'utf8');
    for (const [name, text] of repositoryFiles({ disk: new Disk(), packageRoot: REPOSITORY }))
      assert.equal(read(name), text);
  });
});
