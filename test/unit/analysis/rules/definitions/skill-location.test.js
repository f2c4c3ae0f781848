import { tempFolder } from '../../../../support/sandbox.js';
import { SKILL, describeRule, plugin, skill } from './fixtures.js';

const root = tempFolder();
const marked = skill().replace('---', '⟦---⟧');

describeRule('skill-location', ({ reports, accepts }) => {
  reports(
    'a file name in the wrong case',
    { '.claude/skills/review/skill.md': marked },
    { severity: 'error', message: /exactly SKILL\.md/, fixed: { [SKILL]: skill() } },
  );
  reports(
    'a skill one folder too deep, and moves its other files too',
    { '.claude/skills/team/review/SKILL.md': marked, '.claude/skills/team/review/guide.md': 'Guide.\n' },
    {
      severity: 'error',
      message: /too deep/,
      fixed: { [SKILL]: skill(), '.claude/skills/review/guide.md': 'Guide.\n' },
      onlyLf: true,
    },
  );
  reports(
    'a folder inside its namesake',
    { '.claude/skills/review/review/SKILL.md': marked },
    { severity: 'error', message: /too deep/, fixed: { [SKILL]: skill() } },
  );
  reports(
    'a skill with no folder',
    { '.claude/skills/review.md': marked },
    { severity: 'error', message: /a folder of its own/, fixed: { [SKILL]: skill() } },
  );
  reports(
    'a skill whose right place is taken, with no fix',
    { '.claude/skills/team/review/SKILL.md': marked, [SKILL]: skill() },
    { severity: 'error', message: /too deep/ },
  );
  reports("a plugin's skill with no folder", plugin({ 'skills/review.md': marked }, root), {
    severity: 'error',
    message: /Move it to \S*skills\/review\/SKILL\.md/,
    fixed: { [`${root}/skills/review/SKILL.md`]: skill() },
    onlyLf: true,
  });
  accepts('a skill for other hosts', { '.agents/skills/review/SKILL.md': skill() });
  accepts('notes, examples and skills that were set aside', {
    [SKILL]: skill(),
    '.claude/skills/README.md': skill(),
    '.claude/skills/review/example/SKILL.md': skill(),
    '.claude/skills/_old/tidy/SKILL.md': skill(),
  });
});
