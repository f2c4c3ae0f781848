import assert from 'node:assert/strict';
import { join } from 'node:path';
import { PipedSession, runCommand } from '../support/hooks.js';
import { installed, jsonOf, release, SETTINGS, snapshot, stepsOf, succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { addTask, tasks } from '../support/tasks.js';

const CLI = join(REPOSITORY, 'dist/cli.cjs');
const LONG = { env: Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`VARIABLE_${n}`, 'a value'])) };

/** Runs `tackle`, and kills it just before it would put a file whose path matches in place. */
function killedBefore(sandbox, pattern, ...args) {
  sandbox.write({
    '~/kill.cjs': `const fs = require('fs'), { renameSync } = fs;
      fs.renameSync = (from, to) => (${pattern}.test(to) ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to));`,
  });
  return sandbox.run(process.execPath, ['--require', sandbox.path('~/kill.cjs'), CLI, ...args]);
}

/** As on a disk that fills up, a write past 8 KB takes what fits and then fails. */
const onFullDisk = (sandbox, ...args) =>
  sandbox.run('bash', ['-c', 'ulimit -f 8; exec "$@"', '-', process.execPath, CLI, ...args]);

describe('nothing is lost or left half-written', () => {
  let whole;
  before(async () => (whole = snapshot((await installed({ [SETTINGS]: LONG })).project)));

  for (const pattern of [/session\.cjs$/, /hooks\/stop\.cjs$/, /settings\.json$/, /lock\.json$/]) {
    it(`when an install is killed at ${pattern.source}, and run again`, async () => {
      const sandbox = new Sandbox({ [SETTINGS]: LONG });
      assert.equal((await killedBefore(sandbox, pattern, 'install')).code, null);
      assert.deepEqual(sandbox.readJson(SETTINGS).env, LONG.env);
      await succeeds(sandbox.tackle('install'));
      assert.deepEqual(snapshot(sandbox.project), whole);
    });
  }

  it('when a rename fails at first, as on Windows while a scanner has the file open', async () => {
    const sandbox = new Sandbox({
      [SETTINGS]: LONG,
      '~/busy.cjs': `const fs = require('fs'), { renameSync } = fs, seen = new Set();
        fs.renameSync = (from, to) => {
          if (seen.has(from)) return renameSync(from, to);
          seen.add(from);
          throw Object.assign(new Error('busy'), { code: 'EPERM' });
        };
        Date.now = ((now) => () => now)(Date.now());`,
    });
    await succeeds(sandbox.run(process.execPath, ['--require', sandbox.path('~/busy.cjs'), CLI, 'install']));
    assert.deepEqual(snapshot(sandbox.project), whole);
  });

  it('when several windows install at once', async () => {
    const sandbox = new Sandbox({ [SETTINGS]: LONG });
    for (const { code, stderr } of await Promise.all([1, 2, 3].map(() => sandbox.tackle('install'))))
      assert.ok(code === 0 || /changed in the meantime/.test(stderr), stderr);
    await succeeds(sandbox.tackle('install'));
    assert.deepEqual(snapshot(sandbox.project), whole);
  });

  it('when a task write is killed', async () => {
    const sandbox = new Sandbox();
    const id = await addTask(sandbox, 'Before');
    assert.equal(
      (await killedBefore(sandbox, /\.md$/, 'task', 'update', id, '--title', 'Killed')).code,
      null,
    );
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ title }) => title),
      ['Before'],
    );
    await tasks(sandbox, 'update', id, '--title', 'After');
    assert.equal(Object.keys(snapshot(sandbox.path('.tackle/tasks'))).length, 1);
  });

  it('when the disk fills up in the middle of a file', async () => {
    const sandbox = await installed({ [SETTINGS]: LONG });
    const [{ id, path }] = await tasks(sandbox, 'add', 'Long');
    sandbox.edit(path, (text) => text + 'A note.\n'.repeat(2000));
    const precious = () => [
      sandbox.read(SETTINGS),
      sandbox.read(path),
      Object.keys(snapshot(sandbox.path('.claude'))),
    ];
    const before = precious();
    for (const args of [
      ['disable', 'stop'],
      ['task', 'update', id, '--title', 'Longer'],
    ])
      assert.notEqual((await onFullDisk(sandbox, ...args)).code, 0);
    assert.deepEqual(precious(), before);
  });

  it('when three hosts log at once, while the runtime is replaced under them', async () => {
    const sandbox = new Sandbox();
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex,gemini'));
    const fire = (file, event, n) => {
      const input = {
        session_id: 'same',
        hook_event_name: event,
        tool_name: 'Read',
        tool_use_id: `${n}`,
        tool_input: { file_path: `${n}` },
      };
      return runCommand(
        sandbox,
        sandbox.readJson(file).hooks[event][0].hooks[0].command,
        JSON.stringify(input),
      );
    };
    let [calls, isReplacing] = [0, true];
    const replacing = (async () => {
      for (const version of ['8.0.0', '9.0.0']) await succeeds(sandbox.tackle('update', release(version)));
    })().finally(() => (isReplacing = false));
    const claude = new PipedSession(sandbox, 'same');
    for (; isReplacing; calls++)
      await Promise.all([
        claude.start('Read', {}),
        fire('.codex/hooks.json', 'PreToolUse', calls),
        fire('.gemini/settings.json', 'BeforeTool', calls),
      ]);
    await replacing;
    const logs = Object.values(snapshot(sandbox.path('.tackle/state/activity')));
    assert.deepEqual(
      logs.map(([text]) => text.trim().split('\n').map(JSON.parse).length),
      [calls, calls, calls],
    );
    assert.equal((await stepsOf(sandbox)).length, calls);
    assert.deepEqual(
      (await jsonOf(sandbox, 'status')).notices.filter(({ kind }) => kind !== 'trust'),
      [],
    );
  });
});
