import { AGENT, agent, describeRule, hooks, plugin } from './fixtures.js';

describeRule('plugin-agent-key', ({ reports, accepts }) => {
  reports('hooks', plugin({ 'agents/critic.md': agent('⟦hooks⟧:', hooks('echo hi')) }), {
    severity: 'error',
    message: /never fire/,
  });
  reports('a permission mode', plugin({ 'agents/critic.md': agent('⟦permissionMode⟧: plan') }), {
    severity: 'warning',
    message: /^permissionMode is ignored/,
  });
  accepts("both in a project's agent", {
    [AGENT]: agent('permissionMode: plan', 'hooks:', hooks('echo hi')),
  });
});
