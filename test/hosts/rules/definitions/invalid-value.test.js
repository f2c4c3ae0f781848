import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, prove, toolsIn } from './prove.js';

describe('invalid-value on Claude Code', () => {
  it('does not fork for Fork', () =>
    prove('invalid-value', {
      files: { [SKILL]: skill('context: Fork', 'agent: critic'), [AGENT]: agent('tools: Read') },
      severities: ['warning'],
      options: { prompt: '/review' },
      observe: ({ requests }) => toolsIn(requests[0]).includes('Bash'),
      before: true,
      after: false,
    }));

  it('takes an unknown word for false, and a blank for no tools', () =>
    prove('invalid-value', {
      files: { [SKILL]: skill('user-invocable: always'), [AGENT]: agent('tools:') },
      severities: ['warning', 'warning'],
      mend: { [SKILL]: skill('user-invocable: yes'), [AGENT]: agent('tools: Read') },
      options: delegateTo('critic'),
      observe: ({ init, requests }) => [init.slash_commands.includes('review'), toolsIn(requests[1])],
      before: [false, []],
      after: [true, ['Read']],
    }));
});
