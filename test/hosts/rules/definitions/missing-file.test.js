import { toolResults } from '../../../support/claude.js';
import { call } from '../../../support/model.js';
import { prove } from './prove.js';

const FOLDER = '.claude/skills/review';

describe('missing-file, on Claude Code', () => {
  it('a link to a file that the model cannot read', () =>
    prove('missing-file', {
      files: { [`${FOLDER}/SKILL.md`]: '---\ndescription: Reviews.\n---\nFollow [the guide](guide.md).\n' },
      severities: ['warning'],
      mend: { [`${FOLDER}/guide.md`]: 'Be kind.\n' },
      options: { prompt: '/review', script: [call('Read', { file_path: `${FOLDER}/guide.md` })] },
      observe: (run) => toolResults(run).map(({ content }) => content.includes('Be kind.')),
      before: [false],
      after: [true],
    }));
});
