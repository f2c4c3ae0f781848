import { describe, it } from 'mocha';
import { skill, skillAt } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

const notes = (length) => `notes: ${'x'.repeat(length)}`;

describe('size-limit on Claude Code', () => {
  it('drops a file that is too large, or whose frontmatter is', () =>
    prove('size-limit', {
      files: {
        [skillAt('alias')]: skill('loop: &loop [*loop]'),
        [skillAt('head')]: skill(notes(66_000)),
        [skillAt('body')]: skill() + 'x'.repeat(1_000_000),
      },
      severities: ['error', 'error', 'error'],
      mend: {
        [skillAt('alias')]: skill('one: &one [x]', 'two: *one'),
        [skillAt('head')]: skill(notes(65_000)),
        [skillAt('body')]: skill() + 'x'.repeat(999_000),
      },
      observe: listed('alias', 'head', 'body'),
      before: [null, null, null],
      after: Array(3).fill('Reviews code'),
    }));
});
