import { markdown } from '../../../../support/inventory.js';
import { about } from '../hooks/fixtures.js';

const skill = (folder, more) => ({
  [`${folder}/skills/a/SKILL.md`]: markdown(`name: a\ndescription: Does it.\n${more}`),
});

describe('key-unheeded', () => {
  const { reports, accepts } = about('key-unheeded');

  it('notes a limit that this host does not keep', () => {
    reports(
      'info',
      /may start this skill\. .*agents\/openai\.yaml/,
      skill('.codex', '⟦disable-model-invocation⟧: true'),
    );
    reports('info', /Gemini CLI ignores disallowed-tools/, skill('.gemini', '⟦disallowed-tools⟧: Bash'));
  });

  it('says nothing of hosts that only share the folder with the one in use', () =>
    accepts({
      ...skill('.agents', 'disable-model-invocation: true'),
      '.github/hooks/a.json': { hooks: {} },
    }));

  it('accepts a limit that is kept another way, and keys that limit nothing', () =>
    accepts(
      {
        ...skill('.codex', 'disable-model-invocation: true'),
        '.codex/skills/a/agents/openai.yaml': 'policy:\r\n  allow_implicit_invocation: false\r\n',
      },
      skill('.agents', 'allowed-tools: Read\nargument-hint: "[file]"\ndisable-model-invocation: false'),
    ));
});
