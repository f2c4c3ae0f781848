import assert from 'node:assert/strict';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, play, SETTINGS } from './prove.js';

describe('hook-duplicate, on Claude Code', () => {
  it('the host runs a copy only once', async () => {
    const copy = hook('echo once >> "$HOME/log"');
    const sandbox = new Sandbox({
      [SETTINGS]: { hooks: { PreToolUse: [{ hooks: [copy] }, { hooks: [copy] }] } },
    });
    await play(sandbox);
    assert.equal(sandbox.read('~/log'), 'once\n');
    assert.deepEqual(
      findingsIn(sandbox).map(({ rule, severity }) => [rule, severity]),
      [['hook-duplicate', 'warning']],
    );
  });
});
