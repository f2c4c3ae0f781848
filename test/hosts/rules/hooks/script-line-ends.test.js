import { executable } from '../../../support/sandbox.js';
import { DIR, MARK, prove, runs } from './prove.js';

describe('script-line-ends, on Claude Code', () => {
  it('CRLF after the #! line', () =>
    prove('script-line-ends', 'error', {
      bad: { ...runs(`"${DIR}/a.sh"`), 'a.sh': executable(`#!/bin/sh\r\n${MARK}\r\n`) },
    }));

  it('CRLF that bash cannot parse', () =>
    prove('script-line-ends', 'error', {
      bad: { ...runs(`bash "${DIR}/a.sh"`), 'a.sh': `if true; then\r\n${MARK}\r\nfi\r\n` },
      blocks: true,
    }));
});
