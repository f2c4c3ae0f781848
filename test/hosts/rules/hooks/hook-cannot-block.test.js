import { isBlocked, prove, runs } from './prove.js';

describe('hook-cannot-block, on Claude Code', () => {
  it('exit 1', () =>
    prove('hook-cannot-block', 'warning', { bad: runs('echo Blocked >&2; exit 1'), works: isBlocked }));

  it('exit 2 in the background', () =>
    prove('hook-cannot-block', 'warning', { bad: runs('exit 2', { async: true }), works: isBlocked }));
});
