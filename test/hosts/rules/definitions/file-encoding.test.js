import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, markdown } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('file-encoding on Claude Code', () => {
  it('loses UTF-16 and garbles Latin-1', () =>
    prove('file-encoding', {
      files: {
        [AGENT]: Buffer.from(`\ufeff${agent()}`, 'utf16le'),
        [SKILL]: Buffer.from(markdown('description: Café'), 'latin1'),
      },
      severities: ['warning', 'error'],
      mend: { [AGENT]: `\ufeff${agent()}`, [SKILL]: markdown('description: Café') },
      observe: listed('critic', 'review'),
      before: [null, 'Caf\ufffd'],
      after: ['Finds faults', 'Café'],
    }));
});
