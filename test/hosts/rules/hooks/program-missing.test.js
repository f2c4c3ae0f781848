import { executable } from '../../../support/sandbox.js';
import { DIR, MARK, prove, runs } from './prove.js';

describe('program-missing, on Claude Code', () => {
  it('in the command', () =>
    prove('program-missing', 'error', {
      bad: runs(`no-such && ${MARK}`),
      clean: runs(`command -v no-such && no-such; ${MARK}`),
    }));

  it('in the #! line', () =>
    prove('program-missing', 'error', {
      bad: { ...runs(`"${DIR}/a"`), a: executable(`#!/usr/bin/env no-such\n${MARK}`) },
      clean: { a: executable(`#!/usr/bin/env sh\n${MARK}`) },
    }));
});
