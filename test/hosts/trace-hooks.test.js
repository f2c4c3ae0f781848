import assert from 'node:assert/strict';
import { readdirSync, renameSync } from 'node:fs';
import { openClaude, runClaude, toolResults, trustInClaude } from '../support/claude.js';
import { installed, jsonOf, succeeds } from '../support/installed.js';
import { bash, calls } from '../support/model.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const LOCAL = '.claude/settings.local.json';
const hooks = (...commands) => [
  { hooks: commands.map((each) => ({ type: 'command', ...(each.command ? each : { command: each }) })) },
];
const trace = (sandbox, state) => succeeds(sandbox.tackle('hooks', 'trace', state));
const logOf = (sandbox) =>
  readdirSync(sandbox.path('~/.tackle/traces'))
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => sandbox.read(`~/.tackle/traces/${name}`))
    .join('');

/** Writes down all that it can see of how it was started. */
const PROBE = `
const fs = require('fs');
const [name, ...args] = process.argv.slice(2);
const env = Object.entries(process.env).filter(([key]) => !/SESSION_ID|_PID$|MESSAGING|NOTES_DIR|ENV_FILE/.test(key));
const streams = [0, 1, 2, 9].map((fd) => (fd < 3 ? fs.fstatSync(fd).isSocket() : args.includes('open')));
const input = name === 'hook' ? JSON.parse(fs.readFileSync(0, 'utf8')).tool_input : undefined;
const parent = name === 'mcp' ? String(require('child_process').execSync('ps -o comm= -p ' + process.ppid)) : undefined;
const seen = { args, env: Object.fromEntries(env), cwd: process.cwd(), umask: process.umask(), streams, input, parent };
fs.writeFileSync(process.env.HOME + '/' + name + '.json', JSON.stringify(seen));
`;

describe('Trace Hooks', () => {
  it("changes nothing that a hook, the agent's shell or an MCP server sees or answers", async () => {
    const sandbox = new Sandbox({
      'probe.cjs': PROBE,
      'sub/file': '',
      '.mcp.json': {
        mcpServers: {
          probe: {
            command: 'node',
            args: ['probe.cjs', 'mcp', 'a b', '*', '~', "it's", '$HOME', '', '#', 'a=b;c'],
            env: { 'spring.profile': "it's\n$x" },
          },
        },
      },
      '~/.claude/settings.json': { enableAllProjectMcpServers: true },
      '.claude/settings.json': {
        hooks: {
          PreToolUse: hooks(
            'node "$CLAUDE_PROJECT_DIR/probe.cjs" hook "$0" $# $( (: >&9) 2>/dev/null && echo open)',
            'printf "a\\n\\n"; printf " b\\n" >&2; exit 7 # token=hunter2',
            'if grep -q forbidden; then echo No. >&2; exit 2; fi',
          ),
          SessionStart: hooks('echo "Say $((1 + 1))"', 'if then'),
          Stop: hooks({ command: `trap 'echo TERM > ~/signal; exit' TERM; sleep 100 & wait`, timeout: 2 }),
        },
      },
    });
    const observe = async () => {
      const script = [
        bash('cd sub && node ../probe.cjs shell "${BASH_VERSINFO[0]}" "$0" {a,b}; [[ a ]] && echo out'),
        bash('echo forbidden'),
        bash('pwd; exit 3'),
      ];
      // The host passes over a shell that it does not support. One that another has started inherits that one's ids.
      const run = await runClaude(sandbox, {
        script,
        env: { SHELL: '/bin/sh', CLAUDE_PID: '1', CLAUDE_CODE_LAUNCHED_BY_SESSION_IDS: crypto.randomUUID() },
      });
      const answers = run.events
        .filter(({ subtype, outcome }) => subtype === 'hook_response' && outcome !== 'cancelled')
        .map(({ hook_name, exit_code, stdout, stderr }) =>
          JSON.stringify([hook_name, exit_code, stdout, stderr]),
        );
      const seen = await eventually(() => ({
        ...Object.fromEntries(
          ['hook', 'shell', 'mcp'].map((name) => [name, sandbox.readJson(`~/${name}.json`)]),
        ),
        signal: sandbox.read('~/signal'),
      }));
      for (const name of ['hook.json', 'shell.json', 'mcp.json', 'signal']) sandbox.remove(`~/${name}`);
      for (const name of ['hook', 'shell', 'mcp']) delete seen[name].env.ANTHROPIC_BASE_URL;
      // Any shell sets it, so a server that had none gains it.
      delete seen.mcp.env.PWD;
      return { ...seen, answers: answers.sort(), results: toolResults(run).map(({ content }) => content) };
    };
    const plain = await observe();
    assert.equal(plain.results[0], 'out');
    assert.match(plain.results[1], /No\./);
    await trace(sandbox, 'on');
    assert.deepEqual(await observe(), plain);
    assert.match(logOf(sandbox), /^(\{"start":[\d.]+,"end":[\d.]+,"exitCode":\d+,"cksum":"[\d ]+"\}\n){12}$/);
  });

  it('puts each run on its step, and totals what the hooks add to a turn', async () => {
    const sandbox = new Sandbox({
      'any.sh': 'sleep 0.1',
      'format.sh': 'sleep 0.5',
      'guard.sh': 'if grep -q forbidden; then echo No. >&2; exit 2; fi',
      'deny.sh': `grep -q denied && echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"Not on my watch"}}'; true`,
      '.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit' },
      '.claude/skills/kit/kit.sh': '',
      '.claude/skills/kit/hooks/hooks.json': {
        hooks: { PostToolUse: hooks('sh "${CLAUDE_PLUGIN_ROOT}/kit.sh"') },
      },
    });
    const [any, format, guard, deny] = ['any', 'format', 'guard', 'deny'].map(
      (name) => `sh "$CLAUDE_PROJECT_DIR/${name}.sh" é`,
    );
    const table = {
      SessionStart: hooks(any),
      UserPromptSubmit: hooks(any),
      PreToolUse: hooks(any, guard, deny),
      PostToolUse: hooks(any, { command: format, statusMessage: 'Formatting' }),
      Stop: hooks(any),
    };
    sandbox.write({ '.claude/settings.json': { hooks: table } });
    trustInClaude(sandbox);
    assert.match(
      (await sandbox.tackle('status')).stdout,
      /format\.sh +not measured[^]*: 9 hooks not measured\./,
    );
    await trace(sandbox, 'on');
    const read = ['Read', { file_path: sandbox.path('any.sh') }];
    const shell = (command) => ['Bash', { command }];
    await runClaude(sandbox, {
      script: [
        calls(read, read),
        calls(shell('touch forbidden'), shell('touch a'), shell('touch denied'), shell('exit 3')),
      ],
    });

    const { steps, turns } = await jsonOf(sandbox, 'activity');
    const rowsOf = ({ hooks }) =>
      hooks.map(({ event, name, outcome, exitCode }) => `${event} ${name} ${outcome} ${exitCode}`).sort();
    const before = (denied, guarded) =>
      ['any.sh proceed 0', `deny.sh ${denied}`, `guard.sh ${guarded}`].map((row) => `PreToolUse ${row}`);
    const passed = before('proceed 0', 'proceed 0');
    const all = [...['any', 'format', 'kit'].map((name) => `PostToolUse ${name}.sh proceed 0`), ...passed];
    assert.deepEqual(steps.map(rowsOf), [
      all,
      all,
      before('proceed 0', 'block 2'),
      all,
      before('block 0', 'proceed 0'),
      passed,
    ]);
    assert.deepEqual(
      rowsOf(turns[0]),
      ['SessionStart', 'Stop', 'UserPromptSubmit'].map((event) => `${event} any.sh proceed 0`),
    );
    assert.deepEqual(
      [...steps, ...turns].filter(({ unaccounted }) => unaccounted?.hooks.length),
      [],
    );
    assert.ok(steps[3].hooks.find(({ name }) => name === 'format.sh').durationMs >= 500);

    const [time] = (await jsonOf(sandbox, 'status')).hookTime;
    assert.deepEqual([time.measured, time.notMeasured], [9, 0]);
    assert.ok(time.sessionMs >= 100 && time.turnMs >= 200 && time.callMs >= 600);
  });

  it('leaves the status line alone in the terminal UI, and tells a hook from the wait for approval', async () => {
    const statusLine = { type: 'command', command: 'echo "$0 was told of $(grep -o session_id)"' };
    const sandbox = new Sandbox({
      '.claude/settings.json': { statusLine, hooks: { PreToolUse: hooks('sleep 0.3') } },
    });
    await trace(sandbox, 'on');
    const answers = [bash('touch a')];
    const terminal = await openClaude(sandbox, () => answers.shift());
    try {
      await terminal.shows(/\/bin\/sh was told of session_id/);
      await terminal.submit('Go.');
      await terminal.answer(/Do you want to/, 'Enter');
      await eventually(async () => {
        const [{ status, hooks, unaccounted }] = (await jsonOf(sandbox, 'activity')).steps;
        assert.deepEqual([status, hooks.length, unaccounted?.hooks ?? []], ['ok', 1, []]);
        assert.ok(hooks[0].durationMs >= 300);
      });
    } finally {
      await terminal.close();
    }
  });

  it("keeps the user's own prefix, wherever it is set", async () => {
    const sandbox = new Sandbox({
      'wrap.sh': executable(
        '#!/bin/bash\necho "$# $CLAUDE_CODE_SHELL_PREFIX" >> ~/wrapped\nexec bash -c "${!#}"\n',
      ),
      '.claude/settings.json': { hooks: { PreToolUse: hooks('true') } },
    });
    for (const [file, options, count] of [
      ['~/.claude/settings.json', '', 1],
      [LOCAL, ' -x "a b"', 3],
    ]) {
      const prefix = sandbox.path('wrap.sh') + options;
      sandbox.write({ [file]: { env: { CLAUDE_CODE_SHELL_PREFIX: prefix } }, '~/wrapped': '' });
      await trace(sandbox, 'on');
      const run = await runClaude(sandbox, { script: [bash('echo ran')] });
      assert.equal(toolResults(run)[0].content, 'ran');
      assert.equal(sandbox.read('~/wrapped'), `${count} ${prefix}\n`.repeat(2));
    }
    assert.match(logOf(sandbox), /^(.+\n){2}$/);
  });

  it("survives Tackle's removal, git clean and a move of the checkout", async () => {
    const sandbox = await installed({
      '.claude/settings.json': { hooks: { PreToolUse: hooks('echo said') } },
    });
    sandbox.git('init');
    await trace(sandbox, 'on');
    await succeeds(sandbox.tackle('uninstall'));
    sandbox.git('add', '.');
    sandbox.git('clean', '-fdx', '-e', LOCAL);
    sandbox.remove('~/.tackle');
    renameSync(sandbox.project, (sandbox.project += ' moved'));
    assert.equal((await jsonOf(sandbox, 'hooks trace')).state, 'stalled');
    const run = await runClaude(sandbox, { script: [bash('echo ran')] });
    const { output, exit_code } = run.events.find(({ subtype }) => subtype === 'hook_response');
    assert.deepEqual([output, exit_code, toolResults(run)[0].content], ['said\n', 0, 'ran']);
    assert.deepEqual([sandbox.has('~/.tackle'), sandbox.has('.tackle')], [false, false]);
  });
});
