import assert from 'node:assert/strict';
import { claudeCommand } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { play, ran, SETTINGS, withWitness } from './prove.js';

describe('settings-ignored, on Claude Code', () => {
  for (const [teammateMode, isFaulty] of [
    ['split', true],
    ['auto', false],
  ])
    it(`the hooks run beside the mode ${teammateMode}`, async () => {
      const sandbox = new Sandbox({ [SETTINGS]: { hooks: withWitness(), teammateMode } });
      const { stdout } = await claudeCommand(sandbox, ['doctor']);
      assert.equal(stdout.includes('› teammateMode'), isFaulty);
      assert.deepEqual(
        findingsIn(sandbox).map(({ rule }) => rule),
        isFaulty ? ['settings-ignored'] : [],
      );
      assert.ok(ran(await play(sandbox)));
    });
});
