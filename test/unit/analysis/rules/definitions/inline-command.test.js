import { SKILL, describeRule, plugin, skill } from './fixtures.js';

const allowed = (body) => `${skill('allowed-tools: Bash')}${body}\n`;
const OWN = { '.claude/skills/review/own.sh': 'echo Hi.\n' };

describeRule('inline-command', ({ reports, accepts }) => {
  reports(
    'a missing script',
    { [SKILL]: allowed('```!\nsh ⟦gone.sh⟧\n```') },
    { severity: 'error', message: /gone.sh does not exist.*nothing of this skill/ },
  );
  reports(
    "a path from the skill's folder",
    { [SKILL]: allowed('!`sh ⟦own.sh⟧`'), ...OWN },
    {
      severity: 'error',
      message: /runs in the project's folder/,
      needsReview: true,
      fixed: { [SKILL]: allowed('!`sh "${CLAUDE_SKILL_DIR}/own.sh"`') },
    },
  );
  reports(
    'a variable without braces',
    { [SKILL]: allowed('!`sh "⟦$CLAUDE_SKILL_DIR⟧/own.sh"`'), ...OWN },
    {
      severity: 'error',
      message: /is empty here/,
      fixed: { [SKILL]: allowed('!`sh "${CLAUDE_SKILL_DIR}/own.sh"`') },
    },
  );
  reports(
    'a script without its run bit',
    { [SKILL]: allowed('!`⟦./a.sh⟧`'), 'a.sh': '#!/bin/sh\n' },
    { severity: 'error', message: /not executable/, fixed: {} },
  );
  reports(
    'a command that no rule covers',
    { [SKILL]: `${skill('allowed-tools: Bash(npm run lint:*)')}!\`git status && ⟦npm test⟧\`` },
    {
      severity: 'warning',
      message: /Add Bash\(npm test\)/,
      needsReview: true,
      fixed: {
        [SKILL]: `${skill('allowed-tools: "Bash(npm run lint:*), Bash(npm test)"')}!\`git status && npm test\``,
      },
    },
  );
  reports(
    'an example in a code block',
    { [SKILL]: `${skill()}\`\`\`\nState: !\`⟦npm run status⟧\`\n\`\`\`\n` },
    {
      severity: 'warning',
      message: /even in a code block/,
      needsReview: true,
      fixed: { [SKILL]: `${skill()}\`\`\`\nState: \\!\`npm run status\`\n\`\`\`\n` },
    },
  );
  accepts('what is not run', { [SKILL]: `${skill()}Hi!\`make\`, (!\`make\`) and \`a !\`make\` b\`.` });
  accepts('a read-only command', { [SKILL]: `${skill()}!\`git diff | head\` !\`node --version\`` });
  accepts('a fallback', { [SKILL]: allowed('!`sh gone.sh || echo none`') });
  accepts('a rule in the settings', {
    [SKILL]: `${skill()}!\`npm test -- a\``,
    '.claude/settings.json': { permissions: { allow: ['Bash(npm test *)'] } },
  });
  accepts("a plugin's use of a project's script", plugin({ 'skills/a/SKILL.md': allowed('!`sh build.sh`') }));
});
