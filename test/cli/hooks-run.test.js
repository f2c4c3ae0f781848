import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { SETTINGS, entry, oneHook } from '../unit/analysis/simulation/fixtures.js';

const GUARD = 'sh "$CLAUDE_PROJECT_DIR/hooks/guard.sh"';

const project = () =>
  new Sandbox({
    [SETTINGS]: { hooks: { PreToolUse: [entry(GUARD)], Stop: [entry('echo Bye')] } },
    'hooks/guard.sh': 'touch ran; if grep -q "rm -rf"; then echo "Not that." >&2; exit 2; fi',
  });
const run = (sandbox, ...args) => sandbox.tackle('hooks', 'run', ...args);
const asJson = async (sandbox, ...args) =>
  JSON.parse((await run(sandbox, '--format', 'json', ...args)).stdout);

describe('tackle hooks run', () => {
  it('finds a hook by id, script, event or line, from any folder', async () => {
    const sandbox = project();
    const names = ['project:PreToolUse:guard.sh', 'guard', 'hooks/guard.sh', 'PreToolUse', `${SETTINGS}:7`];
    for (const name of names)
      assert.equal((await asJson(sandbox, name, { cwd: 'hooks' })).place, `${SETTINGS}:8`);
  });

  it('takes a hook that two hosts read as one', async () => {
    const sandbox = project();
    sandbox.write({ '.github/agents/a.agent.md': '' });
    assert.equal((await asJson(sandbox, 'guard')).host, 'claude');
    assert.equal((await asJson(sandbox, 'guard', '--host', 'copilot')).host, 'copilot');
  });

  it('prints the sample without running anything, and takes it back edited', async () => {
    const sandbox = project();
    const { stdout: sample } = await run(sandbox, 'guard', '--print-payload');
    assert.equal(sandbox.has('ran'), false);
    const edited = sample.replace('git status', 'rm -rf build');
    sandbox.write({ 'call.json': `\ufeff${edited.replaceAll('\n', '\r\n')}` });

    const { code, stdout } = await run(sandbox, 'guard', '--payload', 'call.json');
    assert.equal(code, 0);
    assert.match(
      stdout,
      /Exit code 2 after \d+ ms\n\nClaude Code will block the call.*\n\nThe model is told:\n {2}Not that/,
    );
    assert.equal((await asJson(sandbox, 'guard', '--payload', '-', { input: edited })).outcome, 'block');
  });

  it('calls the tool that is asked for', async () => {
    const { stdout } = await run(project(), 'guard', '--tool', 'Write', '--print-payload');
    assert.equal(JSON.parse(stdout).tool_name, 'Write');
  });

  it('refuses a payload that is not JSON by its line, and runs nothing', async () => {
    const sandbox = project();
    const { code, stderr } = await run(sandbox, 'guard', '--payload', '-', { input: '{\n\n"a" 1}' });
    assert.deepEqual([code, sandbox.has('ran')], [1, false]);
    assert.match(stderr, /line 3, a colon is missing/);
  });

  it('exits with 1 for an answer that the host ignores, and keeps its output from steering the terminal', async () => {
    const { code, stdout } = await run(new Sandbox(oneHook('Stop', 'printf "\\033[2Jgone"')), 'Stop');
    assert.equal(code, 1);
    assert.match(stdout, /reaches no one[^]*\ufffd\[2Jgone/);
  });

  it('lists the choices for a name that fits several hooks', async () => {
    const sandbox = project();
    sandbox.write({ [SETTINGS]: { hooks: { PreToolUse: [entry(GUARD)], Stop: [entry(GUARD)] } } });
    const { code, stderr } = await run(sandbox, 'guard.sh');
    assert.deepEqual([code, sandbox.has('ran')], [2, false]);
    assert.match(stderr, /settings.json:8 +PreToolUse.*\n.*settings.json:18 +Stop/);
    assert.equal((await asJson(sandbox, 'guard.sh', '--event', 'Stop')).event, 'Stop');
    assert.equal((await run(sandbox, 'nothing')).code, 2);
  });

  it('ends the hook on Ctrl+C', async () => {
    const sandbox = new Sandbox(oneHook('Stop', 'echo $$ > pid; exec sleep 600'));
    const pid = () => Number(/\d+/.exec(sandbox.read('pid'))[0]);
    const drive = (child) => eventually(pid).then(() => child.kill('SIGINT'));
    assert.match((await run(sandbox, 'Stop', { drive })).stderr, /cancelled/);
    assert.throws(() => process.kill(pid(), 0), { code: 'ESRCH' });
  });

  it("leaves no session in the timeline when it runs Tackle's own hooks", async () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    await sandbox.tackle('install', '--host', 'claude');
    const { components } = JSON.parse((await sandbox.tackle('status', '--format', 'json')).stdout);
    const { id } = components.find(({ events }) => events.join().includes('PreToolUse'));
    const { outcome, stdout } = await asJson(sandbox, id, '--event', 'PreToolUse');
    assert.deepEqual([outcome, stdout], ['proceed', '{}\n']);
    assert.equal(sandbox.has('.tackle/state/activity'), false);
  });
});
