import { describe, it } from 'mocha';
import { AGENT, agent, skill, skillAt } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('frontmatter-fence on Claude Code', () => {
  it('sees frontmatter only between dashes at the very top', () =>
    prove('frontmatter-fence', {
      files: {
        [skillAt('blank')]: `\n${skill()}`,
        [skillAt('dashes')]: `-${skill()}`,
        [skillAt('open')]: '---\ndescription: Reviews code\nBody.\n',
        [AGENT]: `<!-- Ours -->\n${agent()}`,
      },
      severities: Array(4).fill('error'),
      observe: listed('blank', 'dashes', 'open', 'critic'),
      before: ['---', '----', '---', null],
      after: [...Array(3).fill('Reviews code'), 'Finds faults'],
    }));
});
