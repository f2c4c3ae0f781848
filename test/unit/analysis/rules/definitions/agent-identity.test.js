import { AGENT, agentAt, describeRule, markdown, plugin } from './fixtures.js';

describeRule('agent-identity', ({ reports, accepts }) => {
  reports(
    'no name',
    { [AGENT]: '⟦---⟧\ndescription: Finds faults\n---\n' },
    {
      severity: 'error',
      message: /drops this agent: it has no name/,
      fixed: { [AGENT]: '---\ndescription: Finds faults\nname: critic\n---\n' },
    },
  );
  reports(
    'no description',
    { [AGENT]: '⟦---⟧\nname: critic\n---\n' },
    { severity: 'error', message: /has no description/ },
  );
  reports(
    'a description that is a list',
    { [AGENT]: markdown('name: critic', '⟦description⟧: [todo]') },
    { severity: 'error', message: /is not text/ },
  );
  reports(
    'a colon in the name',
    { [AGENT]: markdown('⟦name⟧: team:critic', 'description: Finds faults') },
    {
      severity: 'error',
      message: /colon/,
      fixed: { [AGENT]: markdown('name: team-critic', 'description: Finds faults') },
      needsReview: true,
    },
  );
  reports(
    'no frontmatter, once',
    { [AGENT]: '⟦You find faults.⟧\n' },
    { severity: 'error', message: /no frontmatter/ },
  );
  accepts('any other name', { [AGENT]: markdown('name: The Critic', 'description: Finds faults') });
  accepts('a README and reference notes', {
    [agentAt('README')]: '# Agents\n',
    [agentAt('shared/style')]: 'Be brief.\n',
  });
  accepts("a plugin's agent with no frontmatter", plugin({ 'agents/critic.md': 'You find faults.\n' }));
});
