import { describe, it } from 'mocha';
import { markdown, skillAt } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

const names = Array.from({ length: 30 }, (_, n) => `s${n + 10}`);
const SKILLS = Object.fromEntries(
  names.map((name) => [skillAt(name), markdown(`description: ${'x'.repeat(1000)}`)]),
);
const namedOnly = (run) => listed(...names)(run).filter((text) => text === '').length;

describe('listing-budget on Claude Code', () => {
  it('lists the skills past the budget by name alone', () =>
    prove('listing-budget', {
      files: SKILLS,
      severities: ['warning'],
      mend: { '.claude/settings.json': { skillListingBudgetFraction: 0.02 } },
      observe: namedOnly,
      before: 7,
      after: 0,
    }));

  it('has less room with an older model, unless its window is the large one', () =>
    prove('listing-budget', {
      files: { ...SKILLS, '.claude/settings.json': { model: 'claude-sonnet-4-5' } },
      severities: ['warning'],
      mend: { '.claude/settings.json': { model: 'claude-sonnet-4-5[1m]' } },
      observe: namedOnly,
      before: 29,
      after: 0,
    }));
});
