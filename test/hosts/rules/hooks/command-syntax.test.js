import { MARK, prove, runs } from './prove.js';

describe('command-syntax, on Claude Code', () => {
  it('a quote that is not closed', () =>
    prove('command-syntax', 'error', { bad: runs(MARK.slice(0, -1)), clean: runs(MARK), blocks: true }));
});
