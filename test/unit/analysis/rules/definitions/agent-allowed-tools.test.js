import { AGENT, SKILL, agent, describeRule, skill } from './fixtures.js';

describeRule('agent-allowed-tools', ({ reports, accepts }) => {
  for (const key of ['allowed-tools', 'allowedTools'])
    reports(
      key,
      { [AGENT]: agent(`⟦${key}⟧: Read`) },
      { severity: 'error', message: /gives this one all tools/, fixed: { [AGENT]: agent('tools: Read') } },
    );
  accepts('the key beside tools, and in a skill', {
    [AGENT]: agent('tools: Read', 'allowed-tools: Read'),
    [SKILL]: skill('allowed-tools: Read'),
  });
});
