import { describe, it } from 'mocha';
import { toolResults } from '../../../support/claude.js';
import { AGENT, agent } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, prove, toolsIn } from './prove.js';

describe('unknown-tool on Claude Code', () => {
  it('refuses an agent whose tools are all misspelt', () =>
    prove('unknown-tool', {
      files: { [AGENT]: agent('tools: read, grep') },
      severities: ['error', 'error'],
      options: delegateTo('critic'),
      observe: (run) => JSON.stringify(toolResults(run)).includes('zero tools'),
      before: true,
      after: false,
    }));

  it('does not take away a tool that is misspelt', () =>
    prove('unknown-tool', {
      files: { [AGENT]: agent('disallowedTools: bash') },
      severities: ['error'],
      options: delegateTo('critic'),
      observe: ({ requests }) => toolsIn(requests[1]).includes('Bash'),
      before: true,
      after: false,
    }));

  it('ignores a retired name', () =>
    prove('unknown-tool', {
      files: { [AGENT]: agent('tools: Read, BashOutput, TaskOutput') },
      severities: ['warning', 'warning'],
      mend: { [AGENT]: agent('tools: Read, Bash') },
      options: delegateTo('critic'),
      observe: ({ requests }) => toolsIn(requests[1]).sort(),
      before: ['Read'],
      after: ['Bash', 'Read'],
    }));
});
