import { AGENT, COMMAND, SKILL, agent, describeRule, skill } from './fixtures.js';

const marked = (text) => text.replace('---', '⟦---⟧');

describeRule('frontmatter-fence', ({ reports, accepts }) => {
  reports(
    'a blank line above the frontmatter',
    { [SKILL]: `\n${marked(skill())}` },
    {
      severity: 'error',
      message: /loads this skill without any of its frontmatter/,
      fixed: { [SKILL]: skill() },
    },
  );
  reports(
    'a comment above it',
    { [AGENT]: `<!-- Ours -->\n${marked(agent())}` },
    {
      severity: 'error',
      message: /drops this agent/,
      fixed: { [AGENT]: agent().replace('Body.', '<!-- Ours -->\nBody.') },
    },
  );
  reports(
    'four dashes',
    { [SKILL]: skill().replace('---', '⟦----⟧') },
    { severity: 'error', message: /not exactly ---/, fixed: { [SKILL]: skill() } },
  );
  reports(
    'frontmatter that is never closed',
    { [SKILL]: '⟦---⟧\ndescription: Reviews code\nBody.\n' },
    { severity: 'error', message: /no closing ---/, fixed: { [SKILL]: skill() }, needsReview: true },
  );
  accepts('blank space after and below the dashes', { [SKILL]: '---  \n\ndescription: Reviews code\n---' });
  accepts('a rule in the text', { [COMMAND]: '# Ship\n\n---\nnote: be careful\n---\n' });
  accepts('an example of frontmatter', { [COMMAND]: `Write this:\n\n~~~\n${skill()}~~~\n` });
});
