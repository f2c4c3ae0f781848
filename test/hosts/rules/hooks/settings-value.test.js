import assert from 'node:assert/strict';
import { Disk } from '../../../../src/platform/disk.ts';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { survey } from '../../../../src/hosts/claude/survey.ts';
import { claudeCommand } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, play, prove, ran, SETTINGS, withWitness } from './prove.js';
import { switchedOffBy } from '../../../../src/hosts/switches.ts';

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
    const rejected = Array.from(stdout.matchAll(/› ([^\s.]+): /g), ([, key]) => key);
    assert.deepEqual(rejected.sort(), keys.sort());
    assert.equal(findingsIn(sandbox).length, keys.length);
  });

  for (const [fault, local] of [
    ['a wrong value', { model: 4 }],
    ['a malformed guard', { hooks: { PreToolUse: [hook('true')] } }],
  ])
    it(`a switch beside ${fault} counts for nothing`, async () => {
      const outcomeWith = async (more) => {
        const sandbox = new Sandbox({
          [SETTINGS]: { hooks: withWitness() },
          '.claude/settings.local.json': { disableAllHooks: true, ...more },
        });
        const setup = survey({
          project: sandbox.project,
          environment: sandbox.environment,
          disk: new Disk(),
        });
        const isOff = switchedOffBy(setup, { kind: 'hook', name: '', scope: 'project' }) !== undefined;
        return { host: ran(await play(sandbox)), tackle: !isOff };
      };
      assert.deepEqual(await outcomeWith(local), { host: true, tackle: true });
      assert.deepEqual(await outcomeWith({}), { host: false, tackle: false });
    });

  it('one name in place of a list of servers, but not two', () =>
    prove('settings-value', 'error', {
      bad: settings({ enabledMcpjsonServers: 'a,b' }),
      clean: settings({ enabledMcpjsonServers: 'a', disabledMcpjsonServers: '5' }),
    }));
});
