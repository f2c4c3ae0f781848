import { describe, it } from 'mocha';
import { markdown, skillAt } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

const names = Array.from({ length: 30 }, (_, n) => `s${n + 10}`);

describe('listing-budget on Claude Code', () => {
  it('lists the skills past the budget by name alone', () =>
    prove('listing-budget', {
      files: Object.fromEntries(
        names.map((name) => [skillAt(name), markdown(`description: ${'x'.repeat(1000)}`)]),
      ),
      severities: ['warning'],
      mend: { '.claude/settings.json': { skillListingBudgetFraction: 0.02 } },
      observe: (run) => listed(...names)(run).filter((text) => text === '').length,
      before: 7,
      after: 0,
    }));
});
