import { describeRule, markdown, skillAt } from './fixtures.js';

const words = 'x'.repeat(1000);
const skills = (...lines) =>
  Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      skillAt(`s${n + 10}`),
      markdown(`description: ${words}`, ...lines),
    ]),
  );

describeRule('listing-budget', ({ reports, accepts }) => {
  reports(
    'the first skill past the budget, for all',
    { ...skills(), [skillAt('s33')]: markdown(`⟦description⟧: ${words}`) },
    { severity: 'warning', message: /room for 30000.* 7 skills/ },
  );
  reports(
    "the first skill past Copilot's smaller budget",
    Object.fromEntries(
      Array.from({ length: 15 }, (_, n) => [
        `.github/skills/s${n + 10}/SKILL.md`,
        markdown(`${n === 13 ? '⟦description⟧' : 'description'}: ${words}`),
      ]),
    ),
    { severity: 'warning', message: /Copilot has room for 15000.* 2 skills.*SKILL_CHAR_BUDGET/ },
  );
  accepts('a raised share', { ...skills(), '.claude/settings.json': { skillListingBudgetFraction: 0.02 } });
  accepts('a raised budget', {
    ...skills(),
    '.claude/settings.json': { env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: '50000' } },
  });
  accepts('skills that the model is not shown', skills('disable-model-invocation: true'));
});
