import { AGENT, SKILL, agent, describeRule, skill } from './fixtures.js';

describeRule('unknown-model', ({ reports, accepts }) => {
  reports(
    'a slip',
    { [AGENT]: agent('model: ⟦sonet⟧') },
    {
      severity: 'warning',
      message: /Did you mean sonnet/,
      fixed: { [AGENT]: agent('model: sonnet') },
      needsReview: true,
    },
  );
  reports(
    "another host's model",
    { [SKILL]: skill('model: ⟦gpt-5⟧') },
    { severity: 'warning', message: /unless your gateway/ },
  );
  for (const name of [
    'Sonnet',
    'opus[1m]',
    'inherit',
    'claude-opus-4-1',
    'us.anthropic.claude-opus-4-1-v1:0',
  ])
    accepts(name, { [AGENT]: agent(`model: ${name}`) });
});
