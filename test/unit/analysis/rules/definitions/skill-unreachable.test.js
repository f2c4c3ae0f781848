import { SKILL, describeRule, skill } from './fixtures.js';

const HIDDEN = 'disable-model-invocation: true';

describeRule('skill-unreachable', ({ reports, accepts }) => {
  reports(
    'both switches',
    { [SKILL]: skill(HIDDEN, '⟦user-invocable⟧: false') },
    {
      severity: 'warning',
      message: /Nobody can start this skill/,
      needsReview: true,
      fixed: { [SKILL]: skill(HIDDEN, 'user-invocable: true') },
    },
  );
  accepts('a skill for the user', { [SKILL]: skill(HIDDEN) });
  accepts('a skill for the model', { [SKILL]: skill('user-invocable: false') });
});
