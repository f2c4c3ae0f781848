import assert from 'node:assert/strict';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { claudeCommand } from '../../../support/claude.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, on, prove, SETTINGS, withWitness } from './prove.js';

describe('hook-event, on Claude Code', () => {
  it('a name in the wrong case', () => prove('hook-event', 'error', { bad: on('preToolUse', hook()) }));

  it('a second table inside costs the file, and an unknown event does not', () => {
    const entries = [{ hooks: [hook('true')] }];
    return prove('hook-event', 'error', {
      bad: { [SETTINGS]: { hooks: withWitness({ hooks: { PreToolUse: entries } }) } },
      clean: { [SETTINGS]: { hooks: withWitness({ Unheard: [] }) } },
    });
  });

  it('the host knows the events that Tackle knows, and no others', async () => {
    const { stdout } = await claudeCommand(new Sandbox(on('Unheard', hook())), ['doctor']);
    assert.deepEqual(
      /Valid events: (.*)/.exec(stdout)[1].match(/\w+/g).sort(),
      [...hookFacts.events.keys()].sort(),
    );
  });
});
