import assert from 'node:assert/strict';
import { hookFacts } from '../../../../../src/hosts/claude/hook-facts/index.ts';
import { about, matcher, under } from './fixtures.js';

describe('matcher-slow', () => {
  const { reports, accepts } = about('matcher-slow');

  it('reports a pattern that backtracks', () => {
    for (const pattern of ['(a+)+$', '^(.*.*)*!$', '^(\\w+_?)*$', '(ab|ab)*c', '.*.*.*.*.*.*.*.*.*.*='])
      reports('warning', /backtracks/, matcher(`⟦${pattern}⟧`));
  });

  it('accepts repetition that does not', () => {
    accepts(matcher('mcp__.*__(write|edit).*'), matcher('(Edit|Write)+'));
  });

  it('never hangs on a name that makes a pattern backtrack', () => {
    assert.equal(hookFacts.matches('^(x+x+)+y', 'x'.repeat(100)), false);
  });

  it('gives up on a file after five', () => {
    const entries = Array.from({ length: 7 }, (_, n) => ({
      matcher: n < 5 ? `⟦(a+)+${n}$⟧` : `(a+)+${n}$`,
      hooks: [{ type: 'command', command: 'true' }],
    }));
    reports('warning', /backtracks/, under('PreToolUse', JSON.stringify(entries)));
  });
});
