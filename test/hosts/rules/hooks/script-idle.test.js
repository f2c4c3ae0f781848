import { MARK, prove, runsScript } from './prove.js';

describe('script-idle, on Claude Code', () => {
  it('a function that nothing calls', () =>
    prove('script-idle', 'warning', {
      bad: runsScript(`main() { ${MARK}; }`),
      clean: runsScript(`main() { ${MARK}; }; main`),
    }));
});
