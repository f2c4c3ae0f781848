import { SKILL, describeRule, markdown } from './fixtures.js';

describeRule('value-cut', ({ reports, accepts }) => {
  reports(
    'a number after #',
    { [SKILL]: markdown('description: Fix bug ⟦#12 "now"⟧') },
    {
      severity: 'warning',
      message: /cuts description off/,
      fixed: { [SKILL]: markdown('description: "Fix bug #12 \\"now\\""') },
    },
  );
  reports(
    'a value that starts with #',
    { [SKILL]: markdown('description: ⟦#1 reviewer⟧') },
    { severity: 'warning', message: /cuts/, fixed: { [SKILL]: markdown('description: "#1 reviewer"') } },
  );
  reports(
    'what may be a comment',
    { [SKILL]: markdown('description: Adds ⟦# headings⟧') },
    {
      severity: 'warning',
      message: /cuts/,
      fixed: { [SKILL]: markdown('description: "Adds # headings"') },
      needsReview: true,
    },
  );
  accepts('C#, and comments after quotes or settings', {
    [SKILL]: markdown('description: For C# code', 'when_to_use: "Always" # really', 'model: opus # the best'),
  });
  accepts('a value that the repair puts in quotes', { [SKILL]: markdown('description: Use for: bug #12') });
});
