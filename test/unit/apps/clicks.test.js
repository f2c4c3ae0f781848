import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { Clicks } from '../../../src/apps/extension/clicks.ts';

describe('Clicks', () => {
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout'] }));
  afterEach(() => mock.timers.reset());

  it('holds a tree still for a slow second click, which it does not act on', () => {
    const [clicks, row] = [new Clicks(), {}];
    let [change, redraws] = [undefined, 0];
    clicks.delay((listener) => (change = listener))(() => redraws++);

    assert.equal(clicks.accept('finishTask', row), true);
    change();
    mock.timers.tick(450);
    assert.deepEqual([redraws, clicks.accept('finishTask', row)], [0, false]);

    for (const ms of [500, 100]) mock.timers.tick(ms);
    assert.deepEqual([redraws, clicks.accept('finishTask', row)], [1, true]);
  });
});
