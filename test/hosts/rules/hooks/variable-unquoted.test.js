import { DIR, MARK, prove, runs } from './prove.js';

describe('variable-unquoted, on Claude Code', () => {
  it('in a project whose name has a space', () =>
    prove('variable-unquoted', 'error', { bad: { ...runs(`sh ${DIR}/a.sh`), 'a.sh': MARK }, blocks: true }));
});
