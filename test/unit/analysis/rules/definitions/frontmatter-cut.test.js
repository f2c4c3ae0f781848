import { AGENT, SKILL, agent, describeRule, markdown } from './fixtures.js';

describeRule('frontmatter-cut', ({ reports, accepts }) => {
  reports(
    'dashes in a value',
    { [SKILL]: markdown('description: Fast ⟦---⟧ and safe --- always', 'model: opus') },
    {
      severity: 'error',
      message: /loses the rest/,
      fixed: { [SKILL]: markdown('description: Fast — and safe — always', 'model: opus') },
      needsReview: true,
    },
  );
  reports(
    'dashes in a comment',
    { [AGENT]: agent('# ⟦---⟧ Tools', 'tools: Read') },
    {
      severity: 'error',
      message: /dashes end the frontmatter/,
      fixed: { [AGENT]: agent('# — Tools', 'tools: Read') },
      needsReview: true,
    },
  );
  accepts('indented closing dashes, with a rule further down', {
    [SKILL]: '---\ndescription: Reviews code\n ---\nBody.\n\n---\n',
  });
});
