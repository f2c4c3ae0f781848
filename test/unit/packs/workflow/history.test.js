import assert from 'node:assert/strict';
import { appendFileSync, statSync } from 'node:fs';
import { Disk, MEGABYTE } from '../../../../src/platform/disk.ts';
import { readHistory } from '../../../../src/packs/workflow/history.ts';
import { historyPath, recordRun } from '../../../../src/packs/workflow/record-run.ts';
import { tempFolder } from '../../../support/sandbox.js';
import { TOKEN } from '../../../support/workflow.js';

const run = (durationMs, message) => ({
  time: '2026-01-01T00:00:00.000Z',
  hook: 'post-task',
  status: 'warning',
  durationMs,
  actions: [{ name: 'own', status: 'failed', durationMs, message, detail: 'Its output' }],
});

describe("the workflow's history", () => {
  it('holds no output and no secret, and outlives a torn line', async () => {
    const project = tempFolder();
    await recordRun(project, run(1));
    appendFileSync(historyPath(project), '{"time":');
    await recordRun(project, run(2, `Bad\n${TOKEN}`));
    assert.deepEqual(
      readHistory(project, new Disk()).map(({ actions }) => actions[0].message),
      ['Bad [redacted]', undefined],
    );
    assert.doesNotMatch(new Disk().readText(historyPath(project)).text, /output/);
  });

  it('drops the older runs once it is large', async () => {
    const project = tempFolder();
    await recordRun(project, run(0));
    appendFileSync(
      historyPath(project),
      Array.from({ length: 8000 }, (_, index) => `${JSON.stringify(run(index))}\n`).join(''),
    );
    await recordRun(project, run(8000));
    const durations = readHistory(project, new Disk()).map(({ durationMs }) => durationMs);
    assert.deepEqual(
      durations,
      Array.from(durations, (_, index) => 8000 - index),
    );
    assert.ok(durations.length > 1000 && statSync(historyPath(project)).size < MEGABYTE / 2);
  });
});
