import { hook, prove, SETTINGS, withWitness } from './prove.js';

const ENTRIES = [{ hooks: [hook('true')] }];

describe('hook-misplaced, on Claude Code', () => {
  it('an event outside the table', () =>
    prove('hook-misplaced', 'error', { bad: { [SETTINGS]: withWitness() } }));

  it('a guard that is set aside costs the file, and another hook does not', () =>
    prove('hook-misplaced', 'error', {
      bad: { [SETTINGS]: { hooks: withWitness(), _off: { PreToolUse: ENTRIES } } },
      clean: { [SETTINGS]: { hooks: withWitness(), _off: { PostToolUse: ENTRIES } } },
    }));
});
