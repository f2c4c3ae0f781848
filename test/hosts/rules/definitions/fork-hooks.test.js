import { describe, it } from 'mocha';
import { bash } from '../../../support/model.js';
import { AGENT, SKILL, agent, hooks, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { prove } from './prove.js';

const forked = (...lines) => skill('context: fork', ...lines, 'hooks:', hooks('touch fired'));
const firesOnlyAfter = {
  severities: ['error'],
  options: { prompt: '/review', script: [bash('touch ran')] },
  observe: (_, sandbox) => ['ran', 'own', 'fired'].filter((name) => sandbox.has(name)),
  before: ['ran'],
  after: ['ran', 'fired'],
};

describe('fork-hooks on Claude Code', () => {
  it("fires the hooks once they are in the skill's agent", () =>
    prove('fork-hooks', {
      ...firesOnlyAfter,
      files: { [SKILL]: forked('agent: critic'), [AGENT]: agent() },
    }));

  it("fires them beside the agent's own", () =>
    prove('fork-hooks', {
      ...firesOnlyAfter,
      files: { [SKILL]: forked('agent: critic'), [AGENT]: agent('hooks:', hooks('touch own')) },
      before: ['ran', 'own'],
      after: ['ran', 'own', 'fired'],
    }));

  it('fires them in the agent that stands in for a built-in one', () =>
    prove('fork-hooks', {
      ...firesOnlyAfter,
      files: { [SKILL]: forked() },
    }));
});
