import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { prove, toolsIn } from './prove.js';

describe('unknown-agent on Claude Code', () => {
  it('runs the skill in another agent', () =>
    prove('unknown-agent', {
      files: { [SKILL]: skill('context: fork', 'agent: Critic'), [AGENT]: agent('tools: Read') },
      severities: ['error'],
      options: { prompt: '/review' },
      observe: ({ requests }) => toolsIn(requests[0]).includes('Bash'),
      before: true,
      after: false,
    }));
});
