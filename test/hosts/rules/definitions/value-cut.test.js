import { describe, it } from 'mocha';
import { SKILL, markdown } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('value-cut on Claude Code', () => {
  it('cuts a value at #', () =>
    prove('value-cut', {
      files: { [SKILL]: markdown('description: Fix bug #12') },
      severities: ['warning'],
      observe: listed('review'),
      before: ['Fix bug'],
      after: ['Fix bug #12'],
    }));
});
