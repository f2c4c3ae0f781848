import { describe, it } from 'mocha';
import { AGENT, COMMAND, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('frontmatter-syntax on Claude Code', () => {
  it('loses all frontmatter over one invalid line', () =>
    prove('frontmatter-syntax', {
      files: {
        [SKILL]: skill('globs:', '  - *.ts'),
        [COMMAND]: skill('argument-hint: [a] <b>').replaceAll('\n', '\r\n'),
        [AGENT]: agent('color: red:'),
      },
      severities: ['error', 'error', 'error'],
      observe: listed('review', 'ship', 'critic'),
      before: ['Body.', 'Body.', null],
      after: ['Reviews code', 'Reviews code', 'Finds faults'],
    }));
});
