import { SKILL, describeRule, skill } from './fixtures.js';

describeRule('agent-without-fork', ({ reports, accepts }) => {
  reports(
    'an agent with no fork',
    { [SKILL]: skill('⟦agent⟧: Plan') },
    {
      severity: 'warning',
      message: /main conversation/,
      fixed: { [SKILL]: skill('agent: Plan', 'context: fork') },
      needsReview: true,
    },
  );
  accepts('an agent with a fork', { [SKILL]: skill('agent: Plan', 'context: fork') });
});
