import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { Lifetime } from '../../../src/sessions/activity/lifetime.ts';
import { processSpace } from '../../../src/platform/pid.ts';
import { pruneLogs } from '../../../src/sessions/prune.ts';
import { runningSessions } from '../../../src/sessions/running.ts';
import { SessionStore } from '../../../src/sessions/store.ts';
import { Sandbox } from '../../support/sandbox.js';

const HOUR_MS = 3_600_000;
/** Where version 0.1.0 kept each part. */
const FILES = {
  tasks: '.tackle/state/sessions/codex-s.json',
  handoff: '.tackle/state/sessions/codex-s.context.json',
  start: '.tackle/state/sessions/codex-s.workflow.json',
  running: '.tackle/state/workflow/sessions/codex-s.json',
};

describe("a session's state", () => {
  const stored = () =>
    new Sandbox(Object.fromEntries(Object.entries(FILES).map(([part, path]) => [path, { part }])));

  it('is found part by part, where version 0.1.0 left it', () => {
    const { project } = stored();
    for (const part of Object.keys(FILES)) {
      const store = new SessionStore(part);
      assert.deepEqual(store.list(project), [{ project, key: 'codex-s' }]);
      assert.deepEqual(store.read({ project, key: 'codex-s' }), { part });
    }
  });

  it('is pruned as a whole', () => {
    const sandbox = stored();
    for (const path of Object.values(FILES)) utimesSync(sandbox.path(path), 0, 0);
    pruneLogs({ projectPath: sandbox.project }, { days: 30, megabytes: 1 });
    assert.deepEqual(
      Object.values(FILES).filter((path) => sandbox.has(path)),
      [],
    );
  });
});

describe("the workflow and the timeline agree that a session's host", () => {
  const exitedPid = () => spawnSync(process.execPath, ['--version']).pid;
  for (const [story, hours, pidOf, isAlive, space = processSpace()] of [
    ['runs while its process does', 100, () => process.pid, true],
    ['is gone once its process is', 1, exitedPid, false],
    ['is gone after a week, when its number may be reused', 200, () => process.pid, false],
    ['runs through a pause, where it names no process', 2, () => undefined, true],
    ['is gone after a long silence, where it names no process', 13, () => undefined, false],
    ['runs, where its process is in another container', 2, exitedPid, true, 'elsewhere'],
  ]) {
    it(story, () => {
      const [seenMs, pid] = [Date.now() - hours * HOUR_MS, pidOf()];
      const { project } = new Sandbox({ [FILES.running]: { seenMs, hostPid: pid, space } });
      const lifetime = new Lifetime();
      lifetime.add({ event: 'Stop', payload: { hostProcess: pid && { pid, space } } }, seenMs);
      assert.equal(runningSessions(project).length > 0, isAlive);
      assert.equal(lifetime.includes(Date.now()), isAlive);
    });
  }
});
