import { markdown, tomlAgent } from '../../../../support/inventory.js';
import { about } from '../hooks/fixtures.js';

const SKILL = '.agents/skills/review/SKILL.md';
const GEMINI = '.gemini/agents/a.md';
const CODEX = '.codex/agents/a.toml';
const agent = (more) => ({ [GEMINI]: markdown(`name: a\ndescription: Does it.\n${more}`) });

describe('definition-shape', () => {
  const { reports, accepts, fixes } = about('definition-shape');

  it('says which host drops a skill without a name, and names it', () => {
    const nameless = { [SKILL]: '⟦---⟧\ndescription: Reviews.\n---\n', '.gemini/settings.json': {} };
    reports('error', /^Gemini CLI drops this skill: it needs "name"/, nameless);
    fixes(nameless, { [SKILL]: '---\ndescription: Reviews.\nname: review\n---\n' });
  });

  it("reports an agent's unknown key, and corrects a slip", () => {
    reports('error', /may not have the key "color"\. Remove it/, agent('⟦color⟧: red'));
    reports('error', /^Codex CLI drops this agent/, { [CODEX]: tomlAgent('a', '⟦color⟧ = "red"') });
    fixes(agent('⟦maxTurns⟧: 3'), agent('max_turns: 3'));
    fixes(
      { [CODEX]: tomlAgent('a', "sandbox_mode = ⟦'readonly'⟧") },
      { [CODEX]: tomlAgent('a', 'sandbox_mode = "read-only"') },
    );
  });

  it("translates another host's tools", () => {
    fixes(agent('tools: [⟦Read⟧, glob]'), agent('tools: ["read_file", glob]'));
    fixes(agent('tools: ⟦read_file, glob⟧'), agent('tools: ["read_file","glob"]'));
  });

  it('accepts remote agents, and the keys of other hosts in a skill', () =>
    accepts(
      { [GEMINI]: markdown('kind: remote\nname: a\nagent_card_url: https://example.com/card') },
      { [GEMINI]: markdown('- name: a\n  agent_card_url: https://example.com/card') },
      { [SKILL]: markdown('name: review\ndescription: Reviews.\ncontext: fork\nagent: gone') },
    ));
});
