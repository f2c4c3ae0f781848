import { SKILL, describeRule, markdown } from './fixtures.js';

const words = 'x'.repeat(1000);

describeRule('description-length', ({ reports, accepts }) => {
  reports(
    'one that is cut short, counting when_to_use',
    { [SKILL]: markdown(`⟦description⟧: ${words}`, `when_to_use: ${words}`) },
    { severity: 'warning', message: /first 1536 of the 2003/ },
  );
  accepts('one within the limit', { [SKILL]: markdown(`description: ${words}`) });
  accepts('one within a raised limit', {
    [SKILL]: markdown(`description: ${words}${words}`),
    '.claude/settings.json': { skillListingMaxDescChars: 2000 },
  });
});
