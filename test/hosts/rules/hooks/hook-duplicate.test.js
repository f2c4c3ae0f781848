import assert from 'node:assert/strict';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, on, play, PLUGIN, prove, SETTINGS } from './prove.js';

describe('hook-duplicate, on Claude Code', () => {
  it("a copy of a plugin's hook runs as well", () => {
    const files = on('Stop', hook('printf x >> "$HOME/log"'));
    return prove('hook-duplicate', 'warning', {
      ...PLUGIN,
      bad: { ...files, 'p/hooks/hooks.json': files[SETTINGS] },
      clean: { [SETTINGS]: {} },
      works: ({ sandbox }) => sandbox.read('~/log') === 'x',
    });
  });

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
