import {
  AGENT,
  COMMAND,
  SKILL,
  agent,
  agentAt,
  describeRule,
  markdown,
  plugin,
  skill,
  skillAt,
} from './fixtures.js';

const marked = agent().replace('name', '⟦name⟧');

describeRule('name-clash', ({ reports, accepts }) => {
  reports(
    "a project's skill that the user's hides",
    { [SKILL]: skill('⟦name⟧: review'), [`~/${SKILL}`]: skill() },
    { severity: 'warning', message: /uses ~\/\.claude\/skills\/review\/SKILL\.md instead/ },
  );
  reports(
    "a user's agent that the project's hides",
    { [AGENT]: agent(), [`~/${AGENT}`]: marked },
    { severity: 'warning', message: /uses \.claude\/agents\/critic\.md instead/ },
  );
  reports(
    'a command that a skill hides',
    { [COMMAND]: '⟦Ship it.⟧\n', [skillAt('ship')]: skill() },
    { severity: 'warning', message: /instead of this command/ },
  );
  reports(
    'two agents in one folder',
    { [AGENT]: agent(), [agentAt('judge')]: marked },
    { severity: 'warning', message: /keeps only one/ },
  );
  accepts("a namesake that is dropped, or a plugin's", {
    [AGENT]: markdown('name: critic'),
    [`~/${AGENT}`]: agent(),
    ...plugin({ 'agents/critic.md': agent() }),
  });
});
