import assert from 'node:assert/strict';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { claudeCommand } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { prove, SETTINGS, withWitness } from './prove.js';

const settings = (values) => ({ [SETTINGS]: { hooks: withWitness(), ...values } });

describe('settings-value, on Claude Code', () => {
  it('a flag in quotes', () =>
    prove('settings-value', 'error', { bad: settings({ disableAllHooks: 'false' }) }));

  it('an unknown mode, and not a number in env', () =>
    prove('settings-value', 'error', {
      bad: settings({ permissions: { defaultMode: 'yolo' } }),
      clean: settings({ permissions: { defaultMode: 'manual' }, env: { A: 1 } }),
    }));

  it('every setting that Tackle checks is one that the host checks', async () => {
    const keys = [...hookFacts.settings.keys.keys()];
    const sandbox = new Sandbox({ [SETTINGS]: Object.fromEntries(keys.map((key) => [key, 1.5])) });
    const { stdout } = await claudeCommand(sandbox, ['doctor']);
    const rejected = Array.from(stdout.matchAll(/› (\S+): (Expected|Invalid value)/g), ([, key]) => key);
    assert.deepEqual(rejected.sort(), keys.sort());
    assert.equal(findingsIn(sandbox).length, keys.length);
  });
});
