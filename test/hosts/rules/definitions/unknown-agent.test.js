import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { runClaude } from '../../../support/claude.js';
import { healthIn } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';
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

  it("runs a package's skill in an agent of the repository's root", async () => {
    const sandbox = new Sandbox({
      [`api/${SKILL}`]: skill('context: fork', 'agent: critic'),
      [AGENT]: agent('tools: Read'),
    });
    sandbox.git('init');
    const { requests } = await runClaude(sandbox, { prompt: '/review', cwd: 'api' });
    assert.deepEqual(toolsIn(requests[0]), ['Read']);
    assert.deepEqual(
      healthIn(sandbox, 'api').rows.map(({ state }) => state),
      ['healthy', 'healthy'],
    );
  });
});
