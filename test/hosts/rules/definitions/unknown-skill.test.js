import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, prove, textOf } from './prove.js';

describe('unknown-skill on Claude Code', () => {
  it('starts the agent without the skill', () =>
    prove('unknown-skill', {
      files: { [AGENT]: agent('skills: Review'), [SKILL]: `${skill()}Mind the gap.` },
      severities: ['warning'],
      options: delegateTo('critic'),
      observe: ({ requests }) => textOf(requests[1]).includes('Mind the gap.'),
      before: false,
      after: true,
    }));
});
