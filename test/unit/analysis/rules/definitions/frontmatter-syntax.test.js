import { AGENT, SKILL, agent, describeRule, markdown } from './fixtures.js';

describeRule('frontmatter-syntax', ({ reports, accepts }) => {
  const quotes = (title, written, fixed, more) =>
    reports(
      title,
      { [SKILL]: markdown(written) },
      { severity: 'error', message: /the YAML is invalid/, fixed: { [SKILL]: markdown(fixed) }, ...more },
    );
  quotes('a colon at the end of a value', '⟦description: Use for:⟧', 'description: "Use for:"');
  quotes(
    'a colon in a value of several lines',
    '⟦description: Reviews code.⟧\n  Use when: asked',
    'description: "Reviews code. Use when: asked"',
    { needsReview: true },
  );
  quotes('a line that is not indented', 'description: Reviews\n⟦code⟧', 'description: "Reviews code"', {
    needsReview: true,
  });
  quotes('an apostrophe in single quotes', "⟦description: 'It's good'⟧", `description: "It's good"`, {
    needsReview: true,
  });
  quotes('a backslash in double quotes', '⟦description: "Finds \\d"⟧', 'description: "Finds \\\\d"', {
    needsReview: true,
  });
  quotes('a colon in a nested value', 'metadata:\n⟦  note: a: b⟧', 'metadata:\n  note: "a: b"');
  quotes('a glob in a list', 'paths:\n⟦  - *.ts⟧', 'paths:\n  - "*.ts"');
  quotes('a no-break space', 'name: review\n⟦model:\u00a0opus⟧', 'name: review\nmodel: opus', {
    message: /no-break space/,
  });
  quotes('a missing space', 'name: review\n⟦model:opus⟧', 'name: review\nmodel: opus');
  quotes(
    'a colon beside a block, which the repair breaks',
    'description: |\n  Reviews\n⟦when_to_use: On: request⟧',
    'description: |\n  Reviews\nwhen_to_use: "On: request"',
  );
  reports(
    'the real fault, not one that the host repairs',
    { [AGENT]: agent('argument-hint: [a] [b]', 'skills:', '  - a', '⟦ - b⟧') },
    { severity: 'error', message: /drops this agent/ },
  );
  accepts('what the host repairs', {
    [SKILL]: markdown('description: Use when: asked', 'argument-hint: [a] [b]', 'metadata:', '\tby: me'),
  });
});
