import { AGENT, SKILL, agent, describeRule, markdown, skill } from './fixtures.js';

describeRule('unknown-key', ({ reports, accepts }) => {
  reports(
    'a misspelt restriction as an error',
    { [SKILL]: skill('⟦disable_model_invocation⟧: true') },
    {
      severity: 'error',
      message: /Did you mean disable-model-invocation/,
      fixed: { [SKILL]: skill('disable-model-invocation: true') },
    },
  );
  reports(
    "a skill's spelling in an agent",
    { [AGENT]: agent('⟦disallowed-tools⟧: Bash') },
    { severity: 'error', message: /disallowedTools/, fixed: { [AGENT]: agent('disallowedTools: Bash') } },
  );
  reports(
    'a typo as a warning',
    { [SKILL]: markdown('⟦descripton⟧: Reviews code') },
    { severity: 'warning', message: /^Unknown key/, fixed: { [SKILL]: skill() }, needsReview: true },
  );
  reports(
    "an agent's key in a skill",
    { [SKILL]: skill('⟦tools⟧: Read') },
    { severity: 'warning', message: /a key of agents only/ },
  );
  accepts("authors' notes", {
    [SKILL]: skill('version: 2', 'author: me', 'tags: [a]', 'licence: MIT', 'constructor: x'),
    [AGENT]: agent('license: MIT'),
  });
  accepts('another spelling beside the right one', {
    [SKILL]: skill('allowed-tools: Read', 'allowed_tools: Read'),
  });
});
