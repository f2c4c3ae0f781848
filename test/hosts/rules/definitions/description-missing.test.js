import { describe, it } from 'mocha';
import { tempFolder } from '../../../support/sandbox.js';
import { SKILL, agent, plugin, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

const root = tempFolder();

describe('description-missing on Claude Code', () => {
  it('lists a first line, a stock phrase or nothing', () =>
    prove('description-missing', {
      files: {
        [SKILL]: '# Review\n',
        ...plugin({ 'skills/tidy/SKILL.md': '# Tidy\n', 'agents/critic.md': 'Find faults.\n' }, root),
      },
      severities: Array(3).fill('warning'),
      mend: {
        [SKILL]: skill(),
        ...plugin({ 'skills/tidy/SKILL.md': skill(), 'agents/critic.md': agent() }, root),
      },
      options: { args: ['--plugin-dir', root] },
      observe: listed('review', 'kit:tidy', 'kit:critic'),
      before: ['Review', null, 'Agent from kit plugin'],
      after: ['Reviews code', 'Reviews code', 'Finds faults'],
    }));
});
