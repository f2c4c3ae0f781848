import { SKILL, describeRule, skill } from './fixtures.js';

describeRule('missing-file', ({ reports, accepts }) => {
  reports(
    'a link to nothing',
    { [SKILL]: `${skill()}See [it](⟦docs/guide.md⟧#top).\n` },
    { severity: 'warning', message: /docs\/guide\.md is not there/ },
  );
  reports(
    'many missing files, once',
    { [SKILL]: `${skill()}[a](⟦a.md⟧) [a](a.md) [b](b.md) [c](c.md) [d](d.md)\n` },
    { severity: 'warning', message: /^4 files are not there.*a\.md, b\.md, c\.md and 1 more\./ },
  );
  reports(
    'a slip in a link',
    { [SKILL]: `${skill()}See [it](⟦./forms.md⟧).\n`, '.claude/skills/review/form.md': 'Form.\n' },
    {
      severity: 'warning',
      message: /Did you mean form\.md/,
      fixed: { [SKILL]: `${skill()}See [it](./form.md).\n` },
      needsReview: true,
    },
  );
  reports(
    "a script in the skill's folder",
    { [SKILL]: skill() + 'Run `sh ${CLAUDE_SKILL_DIR}/⟦run.sh⟧`.\n' },
    { severity: 'warning', message: /run\.sh/ },
  );
  accepts('files beside the skill or in the project', {
    [SKILL]: `${skill()}[a](my%20notes.md) [b](src/a.ts)\n`,
    '.claude/skills/review/my notes.md': 'Notes.\n',
    'src/a.ts': '\n',
  });
  accepts('addresses and placeholders', {
    [SKILL]:
      skill() + '[a](https://example.com/a.md) [b](url) [c]({name}.md) ${CLAUDE_SKILL_DIR}/a.b-<n>.md\n',
  });
  accepts('links in code and comments', {
    [SKILL]: skill() + '`[a](a.md)`\n<!-- [b](b.md) -->\n````md\n```\n[c](c.md)\n```\n````\n',
  });
});
