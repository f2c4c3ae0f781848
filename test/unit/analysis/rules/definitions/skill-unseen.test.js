import { SKILL, describeRule, skill } from './fixtures.js';

const SHARED = '~/.agents/skills/review/SKILL.md';
const CLAUDE = { '.claude/settings.json': {} };
const text = skill('name: review');

describeRule('skill-unseen', ({ reports, accepts }) => {
  reports(
    'a skill that no host in use reads',
    { [SHARED]: text.replace('---', '⟦---⟧'), ...CLAUDE },
    {
      severity: 'warning',
      message: /^Claude Code, which is used here, does not read ~\/.agents\/skills.*~\/.claude\/skills/,
    },
  );
  accepts('one that a host in use reads', { [SHARED]: text, ...CLAUDE, '.codex/config.toml': '' });
  accepts('one with a copy', { [SHARED]: text, [SKILL]: text });
  accepts('one where nothing tells the host', { [SHARED]: text });
});
