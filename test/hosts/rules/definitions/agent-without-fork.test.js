import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { prove, toolsIn } from './prove.js';

describe('agent-without-fork on Claude Code', () => {
  it('uses the agent only in a fork', () =>
    prove('agent-without-fork', {
      files: { [SKILL]: skill('agent: critic'), [AGENT]: agent('tools: Read') },
      severities: ['warning'],
      options: { prompt: '/review' },
      observe: ({ requests }) => toolsIn(requests[0]).includes('Bash'),
      before: true,
      after: false,
    }));
});
