import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { runClaude, toolResults } from '../support/claude.js';
import { installed, jsonOf, stepsOf } from '../support/installed.js';
import { bash, call, calls } from '../support/model.js';
import { eventually } from '../support/wait.js';

const FILES = { 'src/a.js': 'one\n', 'src/é b.js': 'two\n', secret: 'three\n' };
const send = (host, message) => host.stdin.write(`${JSON.stringify(message)}\n`);
const PROMPT = { type: 'user', message: { role: 'user', content: 'Go.' } };
const delegate = (run_in_background) =>
  call('Agent', {
    description: 'Look',
    prompt: 'Look around.',
    subagent_type: 'general-purpose',
    run_in_background,
  });

describe('the activity log, on Claude Code', () => {
  let sandbox;
  beforeEach(async () => (sandbox = await installed(FILES)));
  const read = (name) => ['Read', { file_path: sandbox.path(name) }];
  const outline = async () =>
    (await stepsOf(sandbox)).map(({ agent, tool, status, files }) =>
      [agent, tool, status, ...files].join(' ').trim(),
    );
  const shows = (expected) =>
    eventually(async () => assert.deepEqual((await outline()).sort(), expected.sort()));

  /** The host's own list of calls is the judge of what was lost or doubled. */
  async function assertComplete(run, amount) {
    const made = toolResults(run).map(({ tool_use_id }) => `${tool_use_id} ok`);
    assert.equal(made.length, amount);
    assert.deepEqual((await stepsOf(sandbox)).map(({ id, status }) => `${id} ${status}`).sort(), made.sort());
  }

  it('has every call once: 30 in a row from a model that answers at once, then 12 in parallel', async () => {
    const inARow = Array.from({ length: 30 }, (_, index) => bash(`echo ${index}`));
    const inParallel = calls(...Array.from({ length: 12 }, (_, index) => ['Glob', { pattern: `*${index}` }]));
    await assertComplete(await runClaude(sandbox, { script: [...inARow, inParallel] }), 42);
  });

  for (const [ending, options] of [
    ['at its limit of turns', { args: ['--max-turns', '2'], last: undefined }],
    ['on a rate limit', { last: { status: 429 } }],
  ]) {
    it(`has the last call of a run that ends ${ending}, where the host fires no Stop`, async () => {
      const script = [bash('echo 1'), calls(read('src/a.js')), options.last];
      await assertComplete(await runClaude(sandbox, { script, args: options.args }), 2);
    });
  }

  it('goes on after cd, and names files from the project, even one opened through a link', async () => {
    symlinkSync(sandbox.project, sandbox.path('../link'));
    const script = [
      bash('cd src'),
      calls(read('src/é b.js')),
      call('Write', { file_path: sandbox.path('src/new.js'), content: '' }),
    ];
    await runClaude(sandbox, { script, cwd: '../link' });
    await shows(['Bash ok', 'Read ok src/é b.js', 'Write ok src/new.js']);
  });

  it('has calls that failed, and those whose input the tool rejected', async () => {
    const edit = call('Edit', { file_path: sandbox.path('src/a.js'), old_string: 'absent', new_string: 'x' });
    await runClaude(sandbox, {
      script: [bash('exit 3'), calls(read('gone.js')), calls(read('src/a.js')), edit, call('Nothing', {})],
    });
    await shows([
      'Bash failed',
      'Read failed gone.js',
      'Read ok src/a.js',
      'Edit failed src/a.js',
      'Nothing failed',
    ]);
    assert.equal((await stepsOf(sandbox)).find(({ tool }) => tool === 'Bash').exitCode, 3);
  });

  it('has each kind of denied or blocked call, while the turn still goes on', async () => {
    const guard = { matcher: 'Agent', hooks: [{ type: 'command', command: 'echo No. >&2; exit 2' }] };
    sandbox.write({
      '.claude/settings.local.json': {
        permissions: { deny: ['Bash(rm:*)', 'Read(./secret)'] },
        hooks: { PreToolUse: [guard] },
      },
    });
    const denied = [
      bash('rm x'),
      bash('touch x'),
      bash('python3 x'),
      call('Write', { file_path: sandbox.path('x'), content: '' }),
      delegate(false),
      calls(read('secret')),
    ];
    const expected = [
      ...Array(3).fill('Bash denied'),
      'Write denied x',
      'Agent blocked',
      'Read denied secret',
    ];
    let midTurn;
    await runClaude(sandbox, {
      allowTools: false,
      script: (_, index) => denied[index] ?? (midTurn = shows(expected)).catch(() => {}),
    });
    assert.ok(midTurn);
    await midTurn;
  });

  it("has a subagent's calls under its name", async () => {
    await runClaude(sandbox, { script: [delegate(false), calls(read('src/a.js'))] });
    await shows(['Agent ok', 'general-purpose Read ok src/a.js']);
  });

  it('has calls as running while they run, and as interrupted once the user interrupts', async () => {
    await runClaude(sandbox, {
      script: [delegate(false), bash('tail -f /dev/null')],
      async drive(host) {
        send(host, PROMPT);
        await shows(['Agent running', 'general-purpose Bash running']);
        send(host, { type: 'control_request', request_id: '1', request: { subtype: 'interrupt' } });
        await shows(['Agent interrupted', 'general-purpose Bash interrupted']);
        host.stdin.end();
      },
    });
  });

  it("has a background subagent's call once, though the user clears the session meanwhile", async () => {
    const isSubagents = ({ messages }) => JSON.stringify(messages[0]).includes('Look around.');
    const turns = { main: [delegate(true)], subagent: [bash('sleep 4')] };
    const sessions = async () => (await jsonOf(sandbox, 'activity --list')).sessions;
    await runClaude(sandbox, {
      script: (request) => turns[isSubagents(request) ? 'subagent' : 'main'].shift(),
      async drive(host) {
        send(host, PROMPT);
        await shows(['Agent running', 'general-purpose Bash running']);
        send(host, { type: 'user', message: { role: 'user', content: '/clear' } });
        await eventually(async () => assert.equal((await sessions()).length, 2));
        host.stdin.end();
      },
    });
    const logs = await Promise.all(
      (await sessions()).map(({ session }) => jsonOf(sandbox, `activity --session ${session}`)),
    );
    assert.deepEqual(
      logs.flatMap(({ steps }) => steps.map(({ tool, status }) => `${tool} ${status}`)),
      ['Agent ok', 'Bash ok'],
    );
  });

  it('has a call as interrupted when the host is killed', async () => {
    await runClaude(sandbox, {
      script: [bash('until [ -e go ]; do sleep 0.1; done')],
      async drive(host) {
        send(host, PROMPT);
        await shows(['Bash running']);
        host.kill('SIGKILL');
        sandbox.write({ go: '' });
      },
    });
    assert.deepEqual(await outline(), ['Bash interrupted']);
  });
});
