import { DIR, MARK, prove, runs } from './prove.js';

describe('script-not-executable, on Claude Code', () => {
  it('no run bit', () =>
    prove('script-not-executable', 'error', {
      bad: { ...runs(`"${DIR}/a.sh"`), 'a.sh': `#!/bin/sh\n${MARK}\n` },
    }));
});
