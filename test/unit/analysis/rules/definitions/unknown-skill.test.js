import { AGENT, SKILL, agent, describeRule, plugin, skill } from './fixtures.js';

describeRule('unknown-skill', ({ reports, accepts }) => {
  reports(
    'a slip in a list',
    { [AGENT]: agent('skills: [simplify, ⟦Review⟧]'), [SKILL]: skill() },
    {
      severity: 'warning',
      message: /starts this agent without it/,
      fixed: { [AGENT]: agent('skills: [simplify, review]') },
    },
  );
  reports(
    'a skill that is nowhere',
    { [AGENT]: agent('skills: review, ⟦deploy⟧'), [SKILL]: skill() },
    { severity: 'warning', message: /Add that skill/ },
  );
  accepts("a plugin's skill by either name", {
    [AGENT]: agent('skills: review, kit:review'),
    ...plugin({ 'skills/review/SKILL.md': skill() }),
  });
});
