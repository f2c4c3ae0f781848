import { DIR, MARK, prove, runs } from './prove.js';

describe('path-personal, on Claude Code', () => {
  it("someone else's path", () =>
    prove('path-personal', 'warning', {
      bad: { ...runs('bash /home/ada/shop/a.sh'), 'a.sh': MARK },
      clean: runs(`bash "${DIR}/a.sh"`),
    }));
});
