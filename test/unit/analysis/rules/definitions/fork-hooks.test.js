import {
  AGENT,
  SKILL,
  agent,
  agentAt,
  describeRule,
  hooks,
  markdown,
  plugin,
  skill,
  skillAt,
} from './fixtures.js';

const table = hooks('echo hi # Greets');
const forked = (...lines) => skill('context: fork', ...lines, '⟦hooks⟧:', table);
const newAgent = (...lines) =>
  markdown(
    'name: review-agent',
    'description: "Runs the review skill. Use it for nothing else."',
    ...lines,
    'hooks:',
    table,
  ).replace('Body.', '\nCarry out the task that you are given, and report what you found or did.');

describeRule('fork-hooks', ({ reports, accepts }) => {
  const error = { severity: 'error', message: /never run/ };
  reports(
    'hooks in a fork, and moves them to its agent',
    { [SKILL]: forked('agent: critic'), [AGENT]: agent() },
    {
      ...error,
      fixed: { [SKILL]: skill('context: fork', 'agent: critic'), [AGENT]: agent('hooks:', table) },
    },
  );
  reports(
    'hooks that join those of the agent',
    {
      [SKILL]: forked('agent: critic'),
      [AGENT]: agent('hooks:', hooks('echo own'), hooks('echo end', 'Stop'), 'model: opus'),
    },
    {
      ...error,
      fixed: {
        [AGENT]: agent(
          'hooks:',
          hooks('echo own'),
          table.replace('  PreToolUse:\n', ''),
          hooks('echo end', 'Stop'),
          'model: opus',
        ),
      },
    },
  );
  reports(
    'hooks whose agent other skills use too',
    {
      [SKILL]: forked('agent: critic'),
      [skillAt('other')]: skill('context: fork', 'agent: critic'),
      [AGENT]: agent(),
    },
    { ...error, fixed: { [AGENT]: agent('hooks:', table) }, needsReview: true },
  );
  reports(
    'hooks in a fork with no agent, and creates one',
    { [SKILL]: forked() },
    {
      ...error,
      fixed: {
        [SKILL]: skill('context: fork', 'agent: review-agent'),
        [agentAt('review-agent')]: newAgent(),
      },
    },
  );
  reports(
    'hooks in a read-only built-in agent, whose stand-in cannot edit either',
    { [SKILL]: forked('agent: Explore') },
    {
      ...error,
      fixed: {
        [SKILL]: skill('context: fork', 'agent: review-agent'),
        [agentAt('review-agent')]: newAgent('disallowedTools: Edit, Write, NotebookEdit'),
      },
      needsReview: true,
    },
  );
  reports(
    'hooks whose new agent would replace a file, with no fix',
    { [SKILL]: forked(), [agentAt('review-agent')]: agent() },
    error,
  );
  reports(
    'hooks that lean on an anchor, with no fix',
    { [SKILL]: skill('context: fork', 'say: &say echo hi', '⟦hooks⟧:', hooks('*say')) },
    error,
  );
  reports("a plugin's skill, with no fix", plugin({ 'skills/review/SKILL.md': forked() }), {
    ...error,
    message: /hooks\.json/,
  });
  accepts('hooks in a skill that does not fork', { [SKILL]: skill('hooks:', table) });
});
