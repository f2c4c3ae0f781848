// What `tackle activity` makes of real sessions, from the transcript alone and with the log.
import assert from 'node:assert/strict';
import { sessionsOf } from '../../src/sessions/steps/listing.ts';
import { SessionReader } from '../../src/sessions/steps/session-reader.ts';
import { runClaude } from '../support/claude.js';
import { applyPatch, execCommand, runCodex } from '../support/codex.js';
import { runGemini, runShellCommand } from '../support/gemini.js';
import { jsonOf, snapshot, succeeds } from '../support/installed.js';
import { contextOf, entry } from '../support/inventory.js';
import { bash, call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const PROMPT = 'Mend the zebra.';
const FILES = {
  'a.txt': 'one\ntwo\nthree\n',
  'guard.sh': 'grep -q forbidden || exit 0; echo No way. >&2; exit 2',
  'format.sh': 'sleep 1',
  'generate.sh': 'echo x > generated.txt',
};
const isSubagents = (request) =>
  JSON.stringify(request.messages?.[0] ?? request.input.filter(({ role }) => role === 'user')).includes(
    'Die.',
  );

const HOSTS = {
  claude: {
    run: runClaude,
    shell: bash,
    settings: '.claude/settings.json',
    events: ['PreToolUse', 'Bash', 'PostToolUse', 'Edit'],
    edit: (sandbox) =>
      call('Edit', { file_path: sandbox.path('a.txt'), old_string: 'two', new_string: 'okapi' }),
    read: (sandbox) => call('Read', { file_path: sandbox.path('a.txt') }),
    usageIn({ total_cost_usd: costUsd, modelUsage }) {
      const [{ inputTokens, cacheReadInputTokens, outputTokens }] = Object.values(modelUsage);
      return { inputTokens, cachedTokens: cacheReadInputTokens, outputTokens, costUsd };
    },
  },
  codex: {
    run: runCodex,
    shell: execCommand,
    settings: '.codex/hooks.json',
    events: ['PreToolUse', 'Bash', 'PostToolUse', 'apply_patch'],
    edit: () => applyPatch('*** Update File: a.txt', '@@', '-two', '+okapi'),
    read: () => execCommand('cat a.txt'),
    usageIn: ({
      usage: { input_tokens, cached_input_tokens: cachedTokens, output_tokens: outputTokens },
    }) => ({ inputTokens: input_tokens - cachedTokens, cachedTokens, outputTokens, costUsd: null }),
  },
  gemini: {
    run: runGemini,
    shell: runShellCommand,
    settings: '.gemini/settings.json',
    events: ['BeforeTool', 'run_shell_command', 'AfterTool', 'replace'],
    edit: () =>
      call('replace', { file_path: 'a.txt', old_string: 'two', new_string: 'okapi', instruction: 'x' }),
    read: () => call('read_file', { file_path: 'a.txt' }),
    usageIn: ({ stats }) => ({
      inputTokens: stats.input,
      cachedTokens: stats.cached,
      outputTokens: stats.output_tokens,
      costUsd: null,
    }),
  },
};

for (const [host, { run, shell, settings, events, edit, read, usageIn }] of Object.entries(HOSTS)) {
  describe(`the steps of a session on ${host}`, () => {
    const [preEvent, shellTool, postEvent, editTool] = events;
    let sandbox, reported;
    before(async () => {
      const hooks = {
        [preEvent]: [entry('sh guard.sh', { matcher: shellTool })],
        [postEvent]: [entry('sh format.sh', { matcher: editTool })],
      };
      sandbox = new Sandbox({ ...FILES, [settings]: { hooks } });
      sandbox.git('init');
      await succeeds(sandbox.tackle('install', '--host', host, '--pack', 'activity'));
      const script = [
        read(sandbox),
        edit(sandbox),
        shell('echo forbidden > blocked.txt'),
        shell('echo x > made.txt; sh generate.sh'),
        ...[1, 2, 3].map((code) => shell(`sh -c 'printf "gnu\\033[2J"; exit ${code}'`)),
      ];
      const result = await run(sandbox, {
        prompt: PROMPT,
        script: script.map((each) => ({ ...each, cached: 1000 })),
      });
      reported = usageIn(
        result.events.findLast(({ type }) => type === 'result' || type === 'turn.completed'),
      );
    });

    for (const source of ['with the log', 'from the transcript alone']) {
      it(`has true outcomes, hooks, time and the host's own totals, ${source}`, async () => {
        if (source !== 'with the log') sandbox.remove('.tackle/state');
        const { steps, usage, time, turns } = await jsonOf(sandbox, 'activity');
        assert.deepEqual(
          steps.map(({ status, exitCode }) => [status, exitCode ?? []].flat().join(' ')),
          ['ok', 'ok', 'blocked', 'ok', 'failed 1', 'failed 2', 'failed 3'],
        );
        assert.deepEqual(usage, { ...reported, cacheWriteTokens: 0 });
        assert.deepEqual(
          turns.map((turn) => turn.usage),
          [usage],
        );
        const formatter = steps[1].unaccounted.hooks.find(({ name }) => name === 'format.sh');
        assert.match(sandbox.read(formatter.file).split('\n')[formatter.line - 1], /sh format\.sh/);
        assert.ok(time.hooksMs >= 900 && steps[1].unaccounted.durationMs >= 900, JSON.stringify(time));
        assert.deepEqual(
          steps[2].hooks.map(({ name, event, outcome }) => [name, event, outcome]),
          [['guard.sh', preEvent, 'block']],
        );
        assert.deepEqual(
          steps.flatMap(({ written = [] }) => written),
          ['made.txt'],
        );
      });
    }

    it('shows what a step got, gave and changed, and why it was blocked', async () => {
      const [edited, blocked, failed] = await Promise.all(
        [2, 3, 5].map((number) => jsonOf(sandbox, `activity --step ${number}`)),
      );
      assert.equal(edited.diff, '--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+okapi\n three');
      assert.deepEqual([blocked.input, blocked.diff], ['echo forbidden > blocked.txt', null]);
      assert.match(blocked.reason, /^No way\.?$/);
      assert.match(failed.output, /gnu/);
      const { changes } = await jsonOf(sandbox, 'activity --changes 1');
      assert.deepEqual(
        changes.map(({ file }) => file),
        ['a.txt', 'made.txt', 'generated.txt'],
      );
    });

    it('heads the session and its turn by the prompt, and stores and exports no content', async () => {
      const [{ sessions }, text, ...exported] = await Promise.all([
        jsonOf(sandbox, 'activity --list'),
        ...['text', 'json', 'trace'].map(
          async (format) => (await sandbox.tackle('activity', '--format', format)).stdout,
        ),
      ]);
      assert.deepEqual(
        sessions.map(({ title, calls, usage }) => [title, calls, usage.inputTokens]),
        [[PROMPT, 7, reported.inputTokens]],
      );
      assert.match(text, /^Turn 1: Mend the zebra\./m);
      assert.doesNotMatch(text, /in a row/);
      const cache = snapshot(sandbox.path('~/.tackle/cache'));
      assert.equal(Object.keys(cache).length, 1);
      assert.doesNotMatch(JSON.stringify([cache, exported]), /zebra|okapi|gnu|No way/);
    });

    it('gives a hook the same call again, and it answers as it did', async () => {
      const reader = new SessionReader(sessionsOf(contextOf(sandbox))[0], contextOf(sandbox));
      const input = reader.hookInput(reader.readRecording().calls[2].key, preEvent);
      assert.deepEqual(
        [input.hook_event_name, input.tool_name, input.tool_input.command],
        [preEvent, shellTool, 'echo forbidden > blocked.txt'],
      );
      assert.equal((await sandbox.run('sh', ['guard.sh'], { input: JSON.stringify(input) })).code, 2);
    });
  });
}

describe('work in the background', () => {
  const DELEGATE = {
    claude: call('Agent', { description: 'Look', prompt: 'Die.', subagent_type: 'general-purpose' }),
    codex: { tools: [{ name: 'spawn_agent', namespace: 'multi_agent_v1', input: { message: 'Die.' } }] },
  };
  const command = 'until [ -e go ]; do sleep 0.1; done; exit 3';
  const START = {
    claude: call('Bash', { command, run_in_background: true }),
    codex: execCommand(command, { yield_time_ms: 250 }),
  };

  for (const host of ['claude', 'codex']) {
    it(`on ${host}, fails if its command or subagent does, and the session is not said to`, async () => {
      const sandbox = new Sandbox();
      await succeeds(sandbox.tackle('install', '--host', host, '--pack', 'activity'));
      const main = [START[host], DELEGATE[host]];
      let [meanwhile, ended] = [];
      const statuses = async () => (await jsonOf(sandbox, 'activity')).steps.map(({ status }) => status);
      async function script(request) {
        if (isSubagents(request)) return { status: 429 };
        if (main.length > 0 || meanwhile) return main.shift();
        meanwhile = eventually(async () => assert.deepEqual(await statuses(), ['running', 'failed']));
        await meanwhile.catch(() => {});
        sandbox.write({ go: '' });
        ended = eventually(async () => assert.deepEqual(await statuses(), ['failed', 'failed']));
        await ended.catch(() => {});
      }
      await HOSTS[host].run(sandbox, { script });
      await Promise.all([meanwhile, ended]);
      const { steps, marks, agents } = await jsonOf(sandbox, 'activity');
      assert.deepEqual(
        [steps[0].exitCode, marks.map(({ kind }) => kind), agents.length],
        [3, ['subagent_failure'], 1],
      );
    });
  }
});

describe("Claude Code's sessions, with nothing installed", () => {
  it('are found for a long path and a worktree, and not for a neighbour', async () => {
    const sandbox = new Sandbox({}, { name: 'long-'.repeat(45) });
    sandbox.git('init', '-b', 'main');
    sandbox.git('commit', '--allow-empty', '-m', 'Begin');
    const neighbour = `${sandbox.project}2`;
    sandbox.write({ [`${neighbour}/a`]: '' });
    await runClaude(sandbox, { prompt: 'Here.' });
    await runClaude(sandbox, { prompt: 'In a worktree.', args: ['--worktree', 'fix'] });
    await runClaude(sandbox, { prompt: 'Next door.', cwd: neighbour });
    const { sessions } = await jsonOf(sandbox, 'activity --list');
    assert.deepEqual(
      sessions.map(({ title }) => title),
      ['In a worktree.', 'Here.'],
    );
  });

  it('have a call as running while its host lives, and the cost of a compaction and a resumed turn', async () => {
    const sandbox = new Sandbox();
    const [ran] = await Promise.all([
      runClaude(sandbox, { script: [bash('touch started; until [ -e go ]; do sleep 0.1; done')] }),
      eventually(async () =>
        assert.deepEqual(
          (await jsonOf(sandbox, 'activity')).steps.map(({ status }) => status),
          ['running'],
        ),
      ).finally(() => sandbox.write({ go: '' })),
    ]);
    await runClaude(sandbox, { prompt: '/compact', args: ['-c'] });
    const resumed = await runClaude(sandbox, { prompt: 'Again.', args: ['-c'] });
    const [first, last] = [ran, resumed].map(({ events }) =>
      HOSTS.claude.usageIn(events.findLast(({ type }) => type === 'result')),
    );
    const { usage, turns, marks, context } = await jsonOf(sandbox, 'activity');
    assert.deepEqual(usage, { ...last, cacheWriteTokens: 0 });
    assert.deepEqual(
      [turns.length, turns[0].usage.costUsd, turns[1].usage.outputTokens],
      [2, first.costUsd, 10],
    );
    assert.deepEqual(
      [marks.map(({ kind }) => kind), context.map(({ tokens }) => tokens)],
      [['compaction'], [100, 100, 100]],
    );
  });
});
