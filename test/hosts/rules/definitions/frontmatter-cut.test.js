import { describe, it } from 'mocha';
import { SKILL, markdown } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('frontmatter-cut on Claude Code', () => {
  it('ends the frontmatter in the middle of a line', () =>
    prove('frontmatter-cut', {
      files: { [SKILL]: markdown('description: Fast --- and safe') },
      severities: ['error'],
      observe: listed('review'),
      before: ['Fast'],
      after: ['Fast — and safe'],
    }));
});
