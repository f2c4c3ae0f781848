import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { describe, it } from 'mocha';
import { Refusal } from '../../../../src/platform/errors.ts';
import { Sandbox, tempFolder } from '../../../support/sandbox.js';
import { eventually } from '../../../support/wait.js';
import { plugin } from '../rules/definitions/fixtures.js';
import { SETTINGS, definition, entry, oneHook, runFirst } from './fixtures.js';

const run = (command, more, options) => runFirst(new Sandbox(oneHook('PreToolUse', command, more)), options);
const refusal = (message) => (error) => error instanceof Refusal && message.test(error.message);

/** One child that has lost its parent, and one that has left the process group. */
const FAMILY = {
  'family.cjs': `
    const { spawn, execSync } = require('node:child_process');
    const orphan = execSync('sleep 600 >/dev/null 2>&1 & echo $!').toString().trim();
    const { pid } = spawn('sleep', ['600'], { detached: true });
    require('node:fs').writeFileSync('pids', [process.pid, orphan, pid].join());`,
};
const living = (pids) =>
  spawnSync('ps', ['-o', 'stat=', '-p', pids], { encoding: 'utf8' }).stdout.match(/^\s*[^Z\s]/gm)?.length ??
  0;

describe('runHook', () => {
  it('reports the exit code and both streams', async () => {
    const { exitCode, stdout, stderr, place } = await run('echo out; echo err >&2; exit 7');
    assert.deepEqual([exitCode, stdout, stderr, place], [7, 'out\n', 'err\n', `${SETTINGS}:8`]);
  });

  it('ends all that the hook has started when it is cancelled', async () => {
    const sandbox = new Sandbox({ ...oneHook('Stop', 'node family.cjs'), ...FAMILY });
    const controller = new AbortController();
    const running = runFirst(sandbox, { signal: controller.signal });
    await eventually(() => assert.equal(living(sandbox.read('pids')), 3));
    controller.abort();
    await assert.rejects(running, refusal(/cancelled/));
    await eventually(() => assert.equal(living(sandbox.read('pids')), 0));
  });

  it('starts nothing once it is cancelled', async () => {
    const sandbox = new Sandbox(oneHook('Stop', 'touch ran'));
    await assert.rejects(runFirst(sandbox, { signal: AbortSignal.abort() }), refusal(/cancelled/));
    assert.equal(sandbox.has('ran'), false);
  });

  it('ends a hook at its timeout', async () => {
    const { exitCode, verdict } = await run('trap "" TERM; sleep 600', { timeout: 0.1 });
    assert.equal(exitCode, null);
    assert.match(verdict, /timeout of 0.1 s/);
  });

  it('does not wait for what the hook leaves in the background', async () => {
    const { outcome, stdout } = await run('sleep 600 & echo $!; exit 2');
    process.kill(Number(stdout));
    assert.equal(outcome, 'block');
  });

  it('keeps only the start of a flood', async () => {
    const { stdout, warnings, exitCode } = await run('yes | head -c 5000000');
    assert.deepEqual([stdout.length, exitCode], [1024 * 1024, 0]);
    assert.match(warnings.at(-1), /first 1 MB/);
  });

  it('copes with a hook that does not read a large input', async () => {
    const payload = JSON.stringify({ prompt: 'x'.repeat(1_000_000) });
    assert.equal((await run('true', {}, { payload })).outcome, 'proceed');
  });

  it('says so when the program cannot be started', async () => {
    assert.match((await run('no-such-program', { args: [] })).verdict, /could not be started/);
  });

  it('gives the hook of a plugin or a skill its folder', async () => {
    const root = tempFolder();
    const hooks = { Stop: [entry('printf "$CLAUDE_PLUGIN_ROOT"; test -d "$CLAUDE_PLUGIN_DATA"')] };
    const ofPlugin = await runFirst(new Sandbox(plugin({ 'hooks/hooks.json': { hooks } }, root)));
    assert.deepEqual([ofPlugin.stdout, ofPlugin.exitCode], [root, 0]);
    const sandbox = new Sandbox({ '.claude/skills/review/SKILL.md': definition({ hooks }) });
    assert.equal((await runFirst(sandbox)).stdout, sandbox.path('.claude/skills/review'));
  });

  it('warns where the host would not run the hook', async () => {
    const payload = '{"tool_name": "Bash", "tool_input": {"command": "ls"}}';
    const warningOf = async (more) => (await run('exit 2', more, { payload })).warnings[0];
    assert.match(await warningOf({ matcher: 'Edit' }), /would not run.*does not match Bash/);
    assert.match(await warningOf({ if: 'Bash(rm *)' }), /would not run.*"if"/);
    assert.match(await warningOf({ timeout: 'soon' }), /would not run.*drops this whole file/);
  });

  it('refuses what is no command', async () => {
    await assert.rejects(run(undefined, { type: 'prompt', prompt: 'Safe?' }), refusal(/no network/));
    await assert.rejects(run(undefined), refusal(/no command/));
    await assert.rejects(runFirst(new Sandbox(oneHook('OnSave', 'true'))), refusal(/no event "OnSave"/));
  });

  it('refuses a payload that is no JSON object', async () => {
    await assert.rejects(run('true', {}, { payload: '{\n"a": 1,\n}' }), refusal(/line 2.*trailing comma/));
    for (const payload of ['[]', ''])
      await assert.rejects(run('true', {}, { payload }), refusal(/one JSON object/));
  });
});
