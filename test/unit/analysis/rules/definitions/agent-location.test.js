import { markdown, tomlAgent } from '../../../../support/inventory.js';
import { about } from '../hooks/fixtures.js';

const AGENT = markdown('name: a\ndescription: Does it.');
const marked = AGENT.replace('---', '⟦---⟧');

describe('agent-location', () => {
  const { reports, accepts, fixes } = about('agent-location');

  it('moves an agent out of a subfolder that the host does not search', () =>
    fixes({ '.gemini/agents/team/a.md': marked }, { '.gemini/agents/a.md': AGENT }));

  it('reports Markdown where the host reads TOML', () =>
    reports('error', /reads only \.toml files/, { '.codex/agents/a.md': marked }));

  it("accepts notes, an agent's source, and what was set aside", () =>
    accepts({
      '.codex/agents/README.md': 'Our agents.\n',
      '.codex/agents/a.md': AGENT,
      '.codex/agents/a.toml': tomlAgent('a'),
      '.gemini/agents/_old/a.md': AGENT,
    }));
});
