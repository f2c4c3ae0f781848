import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { withLock } from '../../../src/platform/lock.ts';
import { processSpace } from '../../../src/platform/pid.ts';
import { Sandbox } from '../../support/sandbox.js';

describe('a lock', () => {
  const takeFrom = (pid, space) => {
    const { project } = new Sandbox({ '.tackle/state/a.lock/x': '', [`.tackle/state/a.lock.${pid}`]: space });
    return withLock({ project, name: 'a', timeoutMs: 0 }, () => 'taken');
  };

  it('is taken with no wait from a process that has died, but not from one that lives or cannot be seen', async () => {
    const dead = spawnSync(process.execPath, ['--version']).pid;
    assert.equal(await takeFrom(dead, processSpace()), 'taken');
    await assert.rejects(takeFrom(process.ppid, processSpace()), /already being held/);
    await assert.rejects(takeFrom(dead, 'a sandbox'), /already being held/);
  });
});
