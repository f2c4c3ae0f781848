import { AGENT, SKILL, agent, describeRule, skill } from './fixtures.js';

describeRule('invalid-value', ({ reports, accepts }) => {
  reports(
    'a choice in the wrong case',
    { [SKILL]: skill('context: ⟦Fork⟧') },
    { severity: 'warning', message: /one of fork, inline/, fixed: { [SKILL]: skill('context: fork') } },
  );
  reports(
    'a switch that is neither on nor off',
    { [SKILL]: skill('user-invocable: ⟦always⟧') },
    { severity: 'warning', message: /as false/ },
  );
  reports(
    'a count that is none',
    { [AGENT]: agent('maxTurns: ⟦0⟧') },
    { severity: 'warning', message: /above 0/ },
  );
  reports(
    'a blank list of tools',
    { [AGENT]: agent('⟦tools⟧:') },
    { severity: 'warning', message: /no tools at all/ },
  );
  accepts('all that the host takes', {
    [SKILL]: skill('user-invocable: Yes', 'effort: 3'),
    [AGENT]: agent('maxTurns: "5"', 'effort: High', 'color: teal', 'tools: []'),
  });
});
