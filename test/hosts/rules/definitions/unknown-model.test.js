import { describe, it } from 'mocha';
import { SKILL, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { prove } from './prove.js';

describe('unknown-model on Claude Code', () => {
  it('sends an unknown name to the API as it is', () =>
    prove('unknown-model', {
      files: { [SKILL]: skill('model: sonet') },
      severities: ['warning'],
      options: { prompt: '/review' },
      observe: ({ requests }) => requests[0].model.replace(/-\d.*/, ''),
      before: 'sonet',
      after: 'claude-sonnet',
    }));
});
