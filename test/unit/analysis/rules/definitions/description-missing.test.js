import { COMMAND, SKILL, describeRule, markdown, plugin, skill } from './fixtures.js';

describeRule('description-missing', ({ reports, accepts }) => {
  reports(
    'a skill with none',
    { [SKILL]: '⟦# Review⟧\n' },
    { severity: 'warning', message: /its first line instead/ },
  );
  reports("a plugin's skill with none", plugin({ 'skills/review/SKILL.md': markdown('⟦description⟧:') }), {
    severity: 'warning',
    message: /does not tell the model/,
  });
  reports("a plugin's agent with none", plugin({ 'agents/critic.md': '⟦Find faults.⟧\n' }), {
    severity: 'warning',
    message: /nothing but its name/,
  });
  reports(
    'one that reads as a list',
    { [COMMAND]: markdown('⟦description⟧: [Ships it]') },
    { severity: 'warning', message: /not text/, fixed: { [COMMAND]: markdown('description: "[Ships it]"') } },
  );
  accepts('what only a person starts', {
    [COMMAND]: 'Ship it.\n',
    [SKILL]: markdown('disable-model-invocation: true'),
  });
  accepts('frontmatter that is lost, which has its own error', { [SKILL]: `\n${skill()}` });
});
