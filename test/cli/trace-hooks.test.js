import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { cksum } from '../../src/sessions/evidence/traced-runs.ts';
import { jsonOf, noticesOf, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const LOCAL = '.claude/settings.local.json';
const SCRIPT = '~/.claude/tackle-trace-hooks.sh';
const trace = (sandbox, ...args) => succeeds(sandbox.tackle('hooks', 'trace', ...args));
const stateOf = async (sandbox, options) => (await jsonOf(sandbox, 'hooks trace', options)).state;

describe('tackle hooks trace', () => {
  it('stays out of git, and leaves the settings as it found them', async () => {
    const own = '\uFEFF{\r\n\t"env": { "CLAUDE_CODE_SHELL_PREFIX": "/opt/wrap -x" }\r\n}\r\n';
    for (const before of [undefined, '{ "model": "opus" }', own]) {
      const sandbox = new Sandbox(before && { [LOCAL]: before });
      sandbox.git('init');
      await trace(sandbox, 'on');
      assert.match((await trace(sandbox, 'on')).stdout, /Nothing to change/);
      assert.deepEqual([await stateOf(sandbox), sandbox.git('status', '--short')], ['on', '']);
      await trace(sandbox, 'off');
      assert.equal(sandbox.has(LOCAL) ? sandbox.read(LOCAL) : undefined, before);
      assert.ok(sandbox.has(SCRIPT));
    }
  });

  it('writes nothing where git tracks the settings, or they do not parse', async () => {
    const sandbox = new Sandbox({ [LOCAL]: '{ "env": }' });
    assert.match((await sandbox.tackle('hooks', 'trace', 'on')).stderr, /settings\.local\.json, line 1/);
    sandbox.write({ [LOCAL]: {} });
    sandbox.git('init');
    sandbox.git('add', '.');
    assert.match((await sandbox.tackle('hooks', 'trace', 'on')).stderr, /git tracks/);
    assert.equal(sandbox.has(SCRIPT), false);
  });

  it("says when its script is gone or the user's prefix has changed, and mends both", async () => {
    const sandbox = new Sandbox();
    await trace(sandbox, 'on');
    const faults = {
      error: () => sandbox.remove(SCRIPT),
      warning: () =>
        sandbox.write({ '~/.claude/settings.json': { env: { CLAUDE_CODE_SHELL_PREFIX: '/opt/wrap' } } }),
    };
    for (const [severity, cause] of Object.entries(faults)) {
      cause();
      assert.equal((await noticesOf(sandbox, 'tracing'))[0].severity, severity);
      await trace(sandbox, 'on');
      assert.deepEqual((await jsonOf(sandbox, 'status')).notices, []);
    }
  });

  it("is on in a worktree by the main checkout's settings, and goes off from there", async () => {
    const sandbox = new Sandbox();
    sandbox.git('init');
    sandbox.git('commit', '--allow-empty', '-m', 'Begin');
    sandbox.git('worktree', 'add', '../other');
    await trace(sandbox, 'on');
    assert.equal(await stateOf(sandbox, { cwd: '../other' }), 'on');
    await trace(sandbox, 'off', { cwd: '../other' });
    assert.equal(await stateOf(sandbox), 'off');
  });

  it("names a command as the system's cksum does", () => {
    for (const input of fc.sample(fc.string({ unit: 'grapheme', maxLength: 400, size: 'max' }), {
      seed: 1,
      numRuns: 20,
    }))
      assert.equal(cksum(input), String(execFileSync('cksum', { input })).trim());
  });
});
