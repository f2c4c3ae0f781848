import { describe, it } from 'mocha';
import { AGENT, agent } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, prove, toolsIn } from './prove.js';

describe('agent-allowed-tools on Claude Code', () => {
  it('gives the agent tools that it does not list', () =>
    prove('agent-allowed-tools', {
      files: { [AGENT]: agent('allowed-tools: Read') },
      severities: ['error'],
      options: delegateTo('critic'),
      observe: ({ requests }) => toolsIn(requests[1]).includes('Bash'),
      before: true,
      after: false,
    }));
});
