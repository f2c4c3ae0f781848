import { hook, MARK, on, prove, runs } from './prove.js';

describe('hook-condition, on Claude Code', () => {
  it('on an event without a call', () =>
    prove('hook-condition', 'error', { bad: on('Stop', hook(MARK, { if: 'Bash' })) }));

  it('a tool in the wrong case', () =>
    prove('hook-condition', 'error', { bad: runs(MARK, { if: 'bash(true)' }) }));

  it('two rules in one', () =>
    prove('hook-condition', 'error', {
      bad: runs(MARK, { if: 'Bash(true) || Bash(ls)' }),
      clean: runs(MARK, { if: 'Bash(true)' }),
    }));
});
