import { AGENT, SKILL, agent, describeRule, skill } from './fixtures.js';

describeRule('unknown-tool', ({ reports, accepts }) => {
  reports(
    'the wrong case in what an agent is denied',
    { [AGENT]: agent('disallowedTools: Write, ⟦bash⟧') },
    {
      severity: 'error',
      message: /ignores it in disallowedTools/,
      fixed: { [AGENT]: agent('disallowedTools: Write, Bash') },
    },
  );
  reports(
    'an agent that is left with no tool',
    { [AGENT]: agent('tools: ["⟦read⟧", "⟦grep⟧"]') },
    { severity: 'error', message: /refuses to start/, fixed: { [AGENT]: agent('tools: ["Read", "grep"]') } },
  );
  reports(
    "another host's names, which may be new ones",
    { [AGENT]: agent('tools: ⟦run_shell_command⟧') },
    { severity: 'warning', message: /refuses to start/ },
  );
  reports(
    'a slip in what a skill pre-approves',
    { [SKILL]: skill('allowed-tools: Read ⟦bash⟧(git add:*)') },
    {
      severity: 'warning',
      message: /Did you mean Bash/,
      fixed: { [SKILL]: skill('allowed-tools: Read Bash(git add:*)') },
    },
  );
  accepts('patterns, MCP tools and a stale name among good ones', {
    [AGENT]: agent('tools: Bash(git log, grep), Task, mcp__db__query, LS'),
    [SKILL]: skill('allowed-tools: "*"'),
  });
});
