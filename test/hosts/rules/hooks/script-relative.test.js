import { bash } from '../../../support/model.js';
import { MARK, prove, runs } from './prove.js';

describe('script-relative, on Claude Code', () => {
  it('after a cd', () =>
    prove('script-relative', 'warning', {
      bad: { ...runs('sh a.sh'), 'a.sh': 'true', 'sub/file': '' },
      script: [bash('cd sub'), bash(MARK)],
      blocks: true,
    }));
});
