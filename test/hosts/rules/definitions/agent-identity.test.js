import { describe, it } from 'mocha';
import { AGENT, agent, agentAt, markdown } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('agent-identity on Claude Code', () => {
  it('drops an agent that lacks a good name or a description', () =>
    prove('agent-identity', {
      files: {
        [agentAt('nameless')]: markdown('description: Works'),
        [agentAt('colon')]: markdown('name: a:b', 'description: Works'),
        [AGENT]: markdown('name: critic'),
      },
      severities: ['error', 'error', 'error'],
      mend: { [AGENT]: agent() },
      observe: listed('nameless', 'a:b', 'a-b', 'critic'),
      before: [null, null, null, null],
      after: ['Works', null, 'Works', 'Finds faults'],
    }));
});
