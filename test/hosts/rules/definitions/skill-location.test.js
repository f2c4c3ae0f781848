import { describe, it } from 'mocha';
import { skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('skill-location on Claude Code', () => {
  it('loads a skill only from its own folder, by the exact name', () =>
    prove('skill-location', {
      files: {
        '.claude/skills/lower/skill.md': skill(),
        '.claude/skills/team/deep/SKILL.md': skill(),
        '.claude/skills/loose.md': skill(),
      },
      severities: ['error', 'error', 'error'],
      observe: listed('lower', 'deep', 'loose'),
      before: [null, null, null],
      after: Array(3).fill('Reviews code'),
    }));
});
