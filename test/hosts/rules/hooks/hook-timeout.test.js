import { hook, MARK, on, prove, ran, runs } from './prove.js';

describe('hook-timeout, on Claude Code', () => {
  it('1000 is not a second', () =>
    prove('hook-timeout', 'warning', {
      bad: runs(`sleep 2; ${MARK}`, { timeout: 1000 }),
      works: (run) => !ran(run),
    }));

  it('slow work at the end of a session', () =>
    prove('hook-timeout', 'warning', { bad: on('SessionEnd', hook(`sleep 3; ${MARK}`)) }));
});
