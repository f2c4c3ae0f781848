import { COMMAND, SKILL, describeRule, skill } from './fixtures.js';

const hinted = (body) => skill('argument-hint: "[folder] [unit]"') + body;
const fenced = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

describeRule('skill-argument', ({ reports, accepts }) => {
  reports(
    'arguments that count from 1',
    { [COMMAND]: 'Survey ⟦$1⟧ with `du -$2`.\n' },
    {
      severity: 'warning',
      message: /counts from \$0/,
      needsReview: true,
      fixed: { [COMMAND]: 'Survey $0 with `du -$1`.\n' },
    },
  );
  for (const [what, body] of Object.entries({
    awk: fenced('sh', "du -s $0 | awk '{\n total += ⟦$1⟧ }'"),
    'a shell function': fenced('bash', 'greet() {\n  echo "⟦$1⟧"\n}'),
    SQL: fenced('sql', 'select * from t where id = ⟦$1⟧'),
    'a price': 'It costs ⟦$5⟧.\n',
  }))
    reports(
      `a number in ${what}`,
      { [SKILL]: hinted(body) },
      {
        severity: 'warning',
        message: /To keep it, write \\\$\d/,
        needsReview: true,
        fixed: { [SKILL]: hinted(body.replace('⟦', '\\').replace('⟧', '')) },
      },
    );
  accepts('arguments that count from 0', { [SKILL]: hinted('Survey $0 in `du -$1`.\n') });
  accepts('a second argument after a named one', { [SKILL]: `${skill('arguments: [a]')}$a and $1` });
  accepts('what the host leaves alone', { [SKILL]: hinted('It costs $1.50, $1,000, $1k, ${1} or \\$1.\n') });
  accepts('the frontmatter', { [SKILL]: skill('when_to_use: It costs $5') });
});
