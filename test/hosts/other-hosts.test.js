import assert from 'node:assert/strict';
import { RateLimitWatcher } from '../../src/packs/context/handoff/rate-limits.ts';
import { applyPatch, askCodex, execCommand, runCodex, trustInCodex } from '../support/codex.js';
import { runGemini, runShellCommand } from '../support/gemini.js';
import {
  jsonOf,
  loggedStepsOf,
  release,
  snapshot,
  stateOf,
  stepsOf,
  succeeds,
} from '../support/installed.js';
import { call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { addTask, commitAll, tasks } from '../support/tasks.js';

const SKILLS = '.agents/skills';
const HOSTS = {
  codex: { run: runCodex, shell: execCommand, settings: '.codex/hooks.json', cwd: 'src' },
  gemini: { run: runGemini, shell: runShellCommand, settings: '.gemini/settings.json', cwd: '.' },
};

const seen = ({ requests }) => JSON.stringify(requests.at(-1));
const handoffIn = async (sandbox) => (await jsonOf(sandbox, 'handoff')).text;
const briefly = (steps) =>
  steps.map(({ tool, status, files, exitCode }) => [tool, status, ...files, exitCode ?? []].flat().join(' '));

async function installedFor(host, files) {
  const sandbox = new Sandbox({ 'src/cart.js': 'export function cartTotal() {}\n', ...files });
  commitAll(sandbox);
  await succeeds(sandbox.tackle('install', '--host', host));
  commitAll(sandbox);
  return sandbox;
}

for (const [host, { run, shell, settings, cwd }] of Object.entries(HOSTS)) {
  describe(`Tackle's components, on ${host}`, () => {
    it('brief the agent, let it work a task through the launcher, and leave a log and a handoff', async () => {
      const sandbox = await installedFor(host);
      const id = await addTask(sandbox, 'Water the office ferns');
      const tackle = `node "${sandbox.path(SKILLS)}/tackle-tasks/../tackle.cjs"`;
      const result = await run(sandbox, {
        cwd,
        // From a subfolder, Codex's sandbox would have the user approve the write to the tasks.
        args: host === 'codex' ? ['--add-dir', sandbox.project] : [],
        prompt: 'Please water the office ferns',
        script: [
          shell(`${tackle} task start ${id}`),
          shell(`touch "${sandbox.path('src/fern.js')}"`),
          shell('cat gone.txt'),
          { text: 'canary' },
        ],
      });
      const first = JSON.stringify(result.requests[0]);
      for (const expected of [
        /most urgent pending tasks/,
        /Codebase overview/,
        new RegExp(`start.{0,200}${id}|${id}.{0,200}start`, 'i'),
        /tackle-search/,
      ])
        assert.match(first, expected);
      assert.equal(result.requests.length, 4);
      const steps = await loggedStepsOf(sandbox);
      assert.deepEqual(
        steps.map((step) => [step.host, step.status, step.exitCode]),
        [
          [host, 'ok', null],
          [host, 'ok', null],
          [host, 'failed', 1],
        ],
      );
      assert.deepEqual((await tasks(sandbox, 'show', id))[0].files, ['src/fern.js']);
      assert.match(
        await handoffIn(sandbox),
        /Goal\s+> Please water the office ferns\n[^]*`src\/fern\.js`[^]*`cat gone\.txt` \(exit 1\)/,
      );
      assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle/state/activity'))), /canary|Please/);
      const { runs } = await jsonOf(sandbox, 'hooks history');
      assert.deepEqual(runs.map(({ hook }) => hook).slice(0, 3), ['post-session', 'pre-task', 'pre-session']);
      const { components, notices } = await jsonOf(sandbox, 'status');
      assert.deepEqual([components.filter(({ state }) => state !== 'healthy'), notices], [[], []]);
      assert.ok(!sandbox.has('.claude'));
    });

    it('never break the agent: with no runtime, a script that is gone or exits 2, or no node', async () => {
      const sandbox = await installedFor(host);
      sandbox.remove('~/.tackle');
      sandbox.remove('.tackle/hooks/prompt-submit.cjs');
      sandbox.write({ '.tackle/hooks/stop.cjs': 'console.error("No."); process.exit(2)' });
      sandbox.edit(settings, (text) => text.replace(/node (?=.*pre-tool-use\.cjs)/, 'no-node '));
      const result = await run(sandbox, { script: [shell('seq 50000; touch made')] });
      assert.deepEqual([result.code, result.requests.length, sandbox.has('made')], [0, 2, true]);
      assert.doesNotMatch(seen(result), /no-node|Cannot find module|Tackle's runtime/);
    });

    it("keep the user's hooks running, and their file byte for byte", async () => {
      const event = { codex: 'Stop', gemini: 'AfterAgent' }[host];
      const comment = host === 'gemini' ? ' // Mine.' : '';
      const text = `{${comment}\r\n\t"hooks": {"${event}": [{"hooks": [{"type": "command", "command": "touch mine"}]}${comment}\r\n]}\r\n}`;
      const sandbox = await installedFor(host, { [settings]: text });
      await run(sandbox);
      assert.ok(sandbox.has('mine') && sandbox.has('.tackle/state/activity'));
      assert.deepEqual((await jsonOf(sandbox, 'install')).changes, []);
      await succeeds(sandbox.tackle('uninstall'));
      assert.deepEqual([sandbox.read(settings), sandbox.has('.agents')], [text, false]);
    });
  });
}

describe('what is particular to Codex', () => {
  it('patches yield file names, and a failure is never ok, also from a script of a newer model', async () => {
    const sandbox = await installedFor('codex', { 'src/old.js': 'a\n' });
    await runCodex(sandbox, {
      cwd: 'src',
      script: [
        applyPatch(
          '*** Add File: new one.js',
          '+*** Delete File: not-this',
          '*** Update File: old.js',
          '*** Move to: moved.js',
          '@@',
          '-a',
          '+b',
        ),
        applyPatch('*** Update File: gone.js', '@@', '-a', '+b'),
        execCommand('echo "Process exited with code 0"; exit 3'),
      ],
    });
    assert.deepEqual(briefly(await stepsOf(sandbox)), [
      'apply_patch ok src/new one.js src/old.js src/moved.js',
      'apply_patch failed src/gone.js',
      'Bash failed 3',
    ]);
    const script = [
      call('exec', 'await tools.exec_command({ cmd: "exit 4" }); await tools.exec_command({ cmd: "true" })'),
    ];
    await runCodex(sandbox, { args: ['-m', 'gpt-6.3-astra'], script });
    assert.deepEqual(briefly(await stepsOf(sandbox)), ['Bash failed 4', 'Bash ok']);
    await runCodex(sandbox, { args: ['--ephemeral'], script: [execCommand('exit 5')] });
    assert.deepEqual(briefly(await stepsOf(sandbox)), ['Bash unfinished']);
  });

  it('a rate limit is told from an outage, and a request that works at the second try is neither', async () => {
    const sandbox = await installedFor('codex');
    await runCodex(sandbox, {
      args: ['-c', 'model_providers.scripted.stream_max_retries=1'],
      script: [{ status: 503 }, execCommand('sleep 2')],
    });
    const watcher = new RateLimitWatcher();
    assert.deepEqual(watcher.takeNew(sandbox.project), []);
    for (const [status, words] of [
      [429, /rate limit/],
      [503, /outage/],
    ]) {
      await runCodex(sandbox, { script: () => ({ status }) });
      assert.match(await handoffIn(sandbox), words);
      assert.equal(watcher.takeNew(sandbox.project).length, 1);
    }
  });

  it('the handoff follows a compaction', async () => {
    const sandbox = await installedFor('codex');
    const args = ['-c', 'model_auto_compact_token_limit=50'];
    const result = await runCodex(sandbox, {
      prompt: 'Prices stay in øre.',
      args,
      script: [execCommand('ls')],
    });
    assert.match(seen(result), /# Handoff.*> Prices stay in øre/);
  });

  it('user-only skills are hidden from the model, and start when the user names them', async () => {
    const sandbox = await installedFor('codex');
    assert.deepEqual([...new Set(seen(await runCodex(sandbox)).match(/tackle-[a-z-]+(?=\/SKILL)/g))].sort(), [
      'tackle-context-pack',
      'tackle-hooks',
      'tackle-search',
      'tackle-tasks',
    ]);
    assert.match(seen(await runCodex(sandbox, { prompt: '$tackle-audit src' })), /Phase 1: the code/);
  });

  it('hooks are inactive until the user approves them, and an update keeps the approval', async () => {
    const sandbox = await installedFor('codex');
    assert.ok(!sandbox.has('~/.codex/config.toml'));
    await trustInCodex(sandbox, { approves: () => false });
    assert.equal(await stateOf(sandbox, 'stop'), 'inactive');
    await trustInCodex(sandbox);
    const next = release('9.0.0', { 'hook-templates/stop.cjs': (text) => `${text}// New.\n` });
    assert.doesNotMatch((await succeeds(sandbox.tackle('update', next))).stdout, /approve/);
    assert.equal(await stateOf(sandbox, 'stop', next), 'healthy');
    const { data } = await askCodex(sandbox, (ask) => ask('hooks/list', { cwds: [sandbox.project] }));
    assert.deepEqual(
      [new Set(data[0].hooks.map(({ trustStatus }) => trustStatus)), data[0].warnings],
      [new Set(['trusted']), []],
    );
  });
});

describe('what is particular to Gemini', () => {
  it('calls are paired without ids, also around one that a hook has blocked', async () => {
    const block = `[ -f blocked ] || { touch blocked; echo '{"decision":"deny","reason":"No."}'; }`;
    const sandbox = await installedFor('gemini', {
      '.gemini/settings.json': { hooks: { BeforeTool: [{ hooks: [{ type: 'command', command: block }] }] } },
    });
    const read = (file_path) => call('read_file', { file_path });
    await runGemini(sandbox, {
      script: [
        read('src/cart.js'),
        read('src/cart.js'),
        read('gone.js'),
        runShellCommand('echo "Exit Code: 7"; echo more'),
        runShellCommand('kill -9 $$'),
      ],
    });
    assert.deepEqual(
      briefly(await stepsOf(sandbox)).map((step) => step.replace(/ 137$/, '')),
      [
        'read_file blocked src/cart.js',
        'read_file ok src/cart.js',
        'read_file failed gone.js',
        'run_shell_command ok',
        'run_shell_command failed',
      ],
    );
    assert.doesNotMatch(JSON.stringify(snapshot(sandbox.path('.tackle/state/activity'))), /PreCompact/);
  });

  it('the handoff comes with the first prompt after /compress, and only then', async () => {
    const sandbox = await installedFor('gemini');
    const { events } = await runGemini(sandbox, { prompt: 'Prices stay in øre. See @src/cart.js' });
    assert.doesNotMatch(await handoffIn(sandbox), /cartTotal/);
    const [transcript] = Object.keys(snapshot(sandbox.path('~/.gemini/tmp'))).filter((path) =>
      path.includes('/chats/'),
    );
    const fire = async (event, fields) => {
      const input = JSON.stringify({
        session_id: events[0].session_id,
        transcript_path: sandbox.path(`~/.gemini/tmp/${transcript}`),
        hook_event_name: event,
        ...fields,
      });
      const commands = sandbox
        .readJson('.gemini/settings.json')
        .hooks[event].map(({ hooks }) => hooks[0].command);
      return JSON.stringify(
        await Promise.all(commands.map((command) => sandbox.run('bash', ['-c', command], { input }))),
      );
    };
    await fire('PreCompress', { trigger: 'manual' });
    assert.match(await fire('BeforeAgent', { prompt: 'Go on.' }), /BeforeAgent.*Prices stay in øre/);
    assert.doesNotMatch(await fire('BeforeAgent', { prompt: 'Go on.' }), /øre/);
  });
});
