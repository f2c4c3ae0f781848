import { AGENT, COMMAND, SKILL, agent, agentAt, describeRule, markdown, plugin, skill } from './fixtures.js';

const runsIn = (name) => skill('context: fork', `agent: ${name}`);

describeRule('unknown-agent', ({ reports, accepts }) => {
  reports(
    'the wrong case',
    { [SKILL]: runsIn('⟦explore⟧') },
    {
      severity: 'error',
      message: /runs this skill as general-purpose/,
      fixed: { [SKILL]: runsIn('Explore') },
    },
  );
  reports(
    "the agent's file name in place of its name",
    { [SKILL]: runsIn('⟦judge⟧'), [agentAt('judge')]: agent() },
    {
      severity: 'error',
      message: /Did you mean critic/,
      fixed: { [SKILL]: runsIn('critic') },
      needsReview: true,
    },
  );
  reports(
    "a plugin's agent without the plugin's name",
    { [SKILL]: runsIn('⟦critic⟧'), ...plugin({ 'agents/critic.md': agent() }) },
    { severity: 'error', message: /kit:critic/, fixed: { [SKILL]: runsIn('kit:critic') }, needsReview: true },
  );
  reports(
    'an agent that the host drops',
    { [SKILL]: runsIn('⟦critic⟧'), [AGENT]: markdown('name: critic') },
    { severity: 'error', message: /Fix \.claude\/agents\/critic\.md/ },
  );
  reports(
    'an agent that is nowhere',
    { [COMMAND]: runsIn('⟦nobody⟧') },
    { severity: 'error', message: /Create that agent/ },
  );
  accepts("a built-in agent and one of the user's", {
    [COMMAND]: runsIn('Plan'),
    [SKILL]: runsIn('critic'),
    [`~/${AGENT}`]: agent(),
  });
});
