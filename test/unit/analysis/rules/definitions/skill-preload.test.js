import { AGENT, SKILL, agent, describeRule, skill } from './fixtures.js';

describeRule('skill-preload', ({ reports, accepts }) => {
  reports(
    'a skill that is hidden from the model',
    { [AGENT]: agent('skills: [⟦review⟧]'), [SKILL]: skill('disable-model-invocation: true') },
    {
      severity: 'warning',
      message: /^review sets .* without that skill/,
      needsReview: true,
      fixed: { [SKILL]: skill('disable-model-invocation: false') },
    },
  );
  accepts('one that is hidden from the user', {
    [AGENT]: agent('skills: review'),
    [SKILL]: skill('user-invocable: false'),
  });
});
