import { describe, it } from 'mocha';
import { SKILL, markdown } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

const text = 'x'.repeat(1537);

describe('description-length on Claude Code', () => {
  it('cuts a description at its limit, which a setting raises', () =>
    prove('description-length', {
      files: { [SKILL]: markdown(`description: ${text}`) },
      severities: ['warning'],
      mend: { '.claude/settings.json': { skillListingMaxDescChars: 1537 } },
      observe: listed('review'),
      before: [`${text.slice(2)}…`],
      after: [text],
    }));
});
