import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { moveTo } from '../../src/setup/authoring/move.ts';
import { switchOff } from '../../src/setup/authoring/toggle.ts';
import { Sandbox } from '../support/sandbox.js';
import {
  applied,
  assertRefused,
  definition,
  itemIn,
  LOCAL,
  PROJECT,
  withHook,
} from '../unit/setup/authoring/support.js';

describe('a read-only file', () => {
  it('is refused by check --fix, which still fixes the others', async () => {
    const loose = '.claude/skills/a.md';
    const slip = withHook('true', 'stop');
    const sandbox = new Sandbox({ [PROJECT]: slip, [LOCAL]: slip, [loose]: definition('a') });
    for (const file of [PROJECT, loose]) chmodSync(sandbox.path(file), 0o444);
    const { stdout } = await sandbox.tackle('check', '--fix', '--format', 'json');
    assert.deepEqual(
      JSON.parse(stdout).fixes.map(({ refusal }) => refusal),
      [undefined, ...[PROJECT, loose].map((file) => `${file} is read-only, so nothing was written.`)],
    );
    assert.deepEqual([sandbox.readJson(PROJECT), sandbox.readJson(LOCAL)], [slip, withHook('true', 'Stop')]);
    assert.ok(sandbox.has(loose));
  });

  it('is left alone by the commands for tasks and the workflow', async () => {
    const config = '.tackle/hooks.yaml';
    const task = '.tackle/tasks/t-bcdfgh-a.md';
    const files = { [config]: '# mine\n', [task]: '---\nid: t-bcdfgh\ntitle: A\n---\n' };
    const sandbox = new Sandbox(files);
    await sandbox.tackle('install', '--pack', 'workflow');
    for (const [file, ...args] of [
      [task, 'task', 'update', 't-bcdfgh', '--title', 'B'],
      [config, 'hooks', 'toggle', 'pre-task', 'off', '--save'],
    ]) {
      chmodSync(sandbox.path(file), 0o444);
      assert.ok((await sandbox.tackle(...args)).stderr.includes(`${file} is read-only`), file);
      assert.equal(sandbox.read(file), files[file]);
    }
  });

  it('stops a switch or a move before any file is written', () => {
    const sandbox = new Sandbox({ [PROJECT]: withHook('true') });
    chmodSync(sandbox.path(PROJECT), 0o444);
    assertRefused(() => applied(switchOff(...itemIn(sandbox, PROJECT))), /is read-only/);
    assertRefused(() => applied(moveTo(...itemIn(sandbox, PROJECT), 'local')), /is read-only/);
    assert.equal(sandbox.has(LOCAL), false);
  });
});
