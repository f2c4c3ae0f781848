import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { describe, it } from 'mocha';
import { stringify } from 'yaml';
import { Sandbox } from '../support/sandbox.js';

const CASES = '.tackle/tests/guards.yaml';
const GUARD = 'if grep -q -e --force -e "\\.env"; then echo "No force." >&2; exit 2; fi';
const entry = (matcher, command, more) => ({ matcher, hooks: [{ type: 'command', command, ...more }] });
const onClaude = (hooks, more) => ({ '.claude/settings.json': { hooks, ...more } });

const onEachHost = (command, [event, geminiEvent] = ['PreToolUse', 'BeforeTool']) => ({
  ...onClaude({ [event]: [entry('', command)] }),
  '.codex/hooks.json': { hooks: { [event]: [entry('', command)] } },
  '.gemini/settings.json': { hooks: { [geminiEvent]: [entry('', command)] } },
});

async function run(files, cases, ...args) {
  const sandbox = files instanceof Sandbox ? files : new Sandbox(files);
  sandbox.write({ [CASES]: typeof cases === 'string' ? cases : stringify(cases) });
  const { code, stdout, stderr } = await sandbox.tackle('hooks', 'test', '--format', 'json', ...args);
  assert.equal(stderr, '');
  const report = JSON.parse(stdout);
  return { ...report, code, sandbox, got: report.cases.map(({ got }) => got) };
}

function assertPassed({ cases, problems, code }, count) {
  assert.deepEqual([cases.filter(({ ok }) => !ok), problems, cases.length, code], [[], [], count, 0]);
}

describe('tackle hooks test', () => {
  it('runs one case on each host, in its own terms, with no trust or approval', async () => {
    const result = await run({ ...onEachHost('sh guard.sh'), 'guard.sh': GUARD }, [
      { name: 'no force', call: 'Bash(git push --force)', expect: 'block', message: 'No force' },
      { call: 'Bash(git push)', expect: 'proceed', hosts: ['gemini'] },
      { call: 'Read(.env)', expect: 'block' },
      {
        event: 'PreToolUse',
        payload: { tool_name: 'Write', tool_input: { file_path: '.env' } },
        expect: 'block',
      },
    ]);
    assertPassed(result, 10);
    assert.deepEqual(
      result.cases.slice(0, 7).map(({ host, subject }) => `${host} ${subject}`),
      [
        'claude Bash(git push --force)',
        'codex Bash(git push --force)',
        'gemini run_shell_command(git push --force)',
        'gemini run_shell_command(git push)',
        'claude Read(.env)',
        'codex Bash(cat .env)',
        'gemini read_file(.env)',
      ],
    );
  });

  it('does not count a hook that would not run, or that objects too late', async () => {
    const blocks = 'echo No >&2; exit 2';
    const hooks = {
      PreToolUse: [entry('Edit', blocks), entry('Write', blocks, { if: 'Write(*.md)' })],
      PostToolUse: [entry('Bash', blocks)],
    };
    const cases = ['Write(a.js)', 'Write(a.md)', 'Bash(ls)'].map((call) => ({ call, expect: 'block' }));
    const result = await run(onClaude(hooks), cases);
    assert.deepEqual([result.got, result.code], [['proceed', 'block', 'context'], 1]);
    assert.match(result.cases[0].hooks[0].why, /matcher "Edit" does not match Write/);
    assert.deepEqual(
      (await run(onClaude(hooks, { disableAllHooks: true }), cases)).got,
      Array(3).fill('proceed'),
    );
  });

  it("puts a permission rule before a hook's approval", async () => {
    const allows = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}'`;
    const permissions = { deny: ['Bash(rm *)'], ask: ['Bash(git push *)'], allow: ['Write'] };
    const cases = Object.entries({
      'Bash(ls && rm x)': 'block',
      'Bash(git push)': 'ask',
      'Bash(make)': 'allow',
      'Write(a)': 'proceed',
    });
    const files = onClaude({ PreToolUse: [entry('Bash', allows)] }, { permissions });
    assertPassed(
      await run(
        files,
        cases.map(([call, expect]) => ({ call, expect })),
      ),
      4,
    );
  });

  it('gives each case a fresh copy, and leaves the project and its repository as they were', async () => {
    const format =
      'tr a-z A-Z < src/a.txt > up && mv up src/a.txt; echo x >> logs/log; git add -A; git branch --show-current > branch';
    const sandbox = new Sandbox({
      ...onEachHost(format, ['PostToolUse', 'AfterTool']),
      'src/a.txt': 'old',
      'logs/log': '',
    });
    sandbox.git('init', '-b', 'topic');
    const after = (text) => ({
      expect: 'proceed',
      'expect-files': { 'src/a.txt': text, 'logs/log': 'x\n', branch: 'topic\n' },
    });
    const result = await run(sandbox, [
      { call: 'Write(src/a.txt)', content: 'new', ...after('NEW') },
      { call: 'Edit(src/a.txt)', ...after('OLD') },
      { call: 'Edit(src/a.txt)', files: { 'src/a.txt': 'given' }, ...after('GIVEN') },
    ]);
    assertPassed(result, 9);
    assert.deepEqual(
      [sandbox.read('src/a.txt'), sandbox.read('logs/log'), sandbox.git('ls-files')],
      ['old', '', ''],
    );
    assert.deepEqual(readdirSync(sandbox.variables.TMPDIR), []);
  });

  it('copies the scripts and the named file of a project that is too large to copy whole', async () => {
    const many = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`a/${index}`, '']));
    const hooks = { PostToolUse: [entry('', 'sh z/deep/hook.sh')] };
    const files = {
      ...many,
      ...onClaude(hooks),
      'z/deep/hook.sh': 'cp y/deep/file seen',
      'y/deep/file': 'text',
    };
    const result = await run(files, [
      { call: 'Edit(y/deep/file)', expect: 'proceed', 'expect-files': { seen: 'text' } },
    ]);
    assertPassed(result, 1);
    assert.match(result.cases[0].warnings[0], /only the 2000 files/);
  });

  it("passes over Tackle's own hooks, with their runtime or without", async () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    await sandbox.tackle('install', '--host', 'claude,copilot');
    const cases = [
      { call: 'Edit(a.js)', expect: 'proceed' },
      { event: 'Stop', expect: 'proceed' },
    ];
    assertPassed(await run(sandbox, cases), 4);
    sandbox.remove('~/.tackle');
    assertPassed(await run(sandbox, cases), 4);
    assert.equal(sandbox.has('.tackle/state/activity'), false);
  });

  it('writes through no link', async () => {
    const sandbox = new Sandbox({ ...onClaude({}), 'node_modules/a/index.js': 'kept', '~/notes/a': 'kept' });
    symlinkSync(sandbox.path('~/notes'), sandbox.path('notes'));
    symlinkSync('.', sandbox.path('self'));
    const files = { 'node_modules/a/index.js': 'new', 'notes/a': 'new', 'self/b': 'new' };
    assertPassed(await run(sandbox, [{ event: 'Stop', files, expect: 'proceed', 'expect-files': files }]), 1);
    assert.deepEqual(
      [sandbox.read('node_modules/a/index.js'), sandbox.read('~/notes/a'), sandbox.has('b')],
      ['kept', 'kept', false],
    );
  });

  it("runs one event by each host's name for it, with the case's files and fields", async () => {
    const stop = `grep -q '"stop_hook_active":true' || sh check.sh || { echo Failing >&2; exit 2; }`;
    const files = { 'check.sh': 'exit 1' };
    const result = await run(onEachHost(stop, ['Stop', 'AfterAgent']), [
      { event: 'Stop', files, expect: 'block', message: 'Failing' },
      { event: 'Stop', files, payload: { stop_hook_active: true }, expect: 'proceed' },
      { event: 'AfterAgent', files: { 'check.sh': '' }, expect: 'proceed' },
    ]);
    assertPassed(result, 9);
  });

  it('fails for a faulty case, and still runs the others', async () => {
    const text =
      '- call: Bash(ls)\n  expect: proceed\n- call: Bsh(ls)\n  expect: denied\n  files: {../a: b}\n';
    const { code, got, problems } = await run(onClaude({}), text);
    assert.deepEqual([code, got, problems.map(({ line }) => line).sort()], [1, ['proceed'], [3, 4, 5]]);
  });

  it('prints text and JUnit, in which names stay text', async () => {
    const { sandbox } = await run(onClaude({}), [
      { name: 'fine', call: 'Bash(ls)', expect: 'proceed' },
      { name: '<b> & "\u0007', call: 'Bash(ls)', expect: 'block' },
    ]);
    const text = await sandbox.tackle('hooks', 'test', CASES);
    assert.match(
      text.stdout,
      /pass {2}fine \[claude\]\n {2}FAIL .*:4\)\n +Expected block, but got proceed[^]*\n1 passed, 1 failed\n$/,
    );
    const { stdout, code } = await sandbox.tackle('hooks', 'test', '--format', 'junit');
    assert.equal(code, 1);
    assert.match(stdout, /<testsuites [^>]*tests="2" failures="1" errors="0">/);
    assert.match(
      stdout,
      /name="&lt;b&gt; &amp; &quot; \[claude\]"[^>]*>\n +<failure message="Expected block/,
    );
  });

  it('does not pass without a case', async () => {
    const sandbox = new Sandbox(onClaude({}));
    assert.equal((await sandbox.tackle('hooks', 'test')).code, 1);
    assert.equal((await sandbox.tackle('hooks', 'test', 'nowhere')).code, 2);
  });
});

describe('tackle hooks run --tool', () => {
  const files = { ...onEachHost('sh guard.sh'), 'guard.sh': GUARD };
  const verdict = async (sandbox, ...args) =>
    JSON.parse((await sandbox.tackle('hooks', 'run', '--format', 'json', ...args)).stdout);

  it('gives a verdict for each host, in which an unapproved hook has not blocked', async () => {
    const sandbox = new Sandbox({ ...files, '~/.codex/config.toml': '' });
    const { verdicts } = await verdict(sandbox, '--tool', 'Bash(git push --force)');
    assert.deepEqual(
      verdicts.map(({ host, outcome }) => `${host} ${outcome}`),
      ['claude block', 'codex proceed', 'gemini block'],
    );
  });

  it('sends a named hook the call, and does not say that it blocks one that it would not see', async () => {
    const sandbox = new Sandbox({ ...files, ...onClaude({ PreToolUse: [entry('Edit', 'sh guard.sh')] }) });
    const outcome = async (host, call) =>
      (await verdict(sandbox, 'guard.sh', '--host', host, '--tool', call)).outcome;
    assert.equal(await outcome('gemini', 'Bash(git push --force)'), 'block');
    assert.equal(await outcome('claude', 'Edit(.env)'), 'block');
    assert.equal(await outcome('claude', 'Write(.env)'), 'proceed');
  });
});
