import { describe, it } from 'mocha';
import { AGENT, COMMAND, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('unknown-key on Claude Code', () => {
  it('ignores a key that is spelt another way', () =>
    prove('unknown-key', {
      files: {
        [SKILL]: skill('disable_model_invocation: true'),
        [COMMAND]: skill('when-to-use: Always'),
        [AGENT]: agent('disallowed-tools: Bash'),
      },
      severities: ['error', 'warning', 'error'],
      observe: listed('review', 'ship', 'critic'),
      before: ['Reviews code', 'Reviews code', 'Finds faults'],
      after: [null, 'Reviews code - Always', 'Finds faults (Tools: All tools except Bash)'],
    }));
});
