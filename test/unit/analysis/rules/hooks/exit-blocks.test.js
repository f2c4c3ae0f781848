import { about, running } from './fixtures.js';

const IN_USE = { '.github/hooks/a.json': { hooks: {} } };

describe('exit-blocks', () => {
  const { reports, accepts } = about('exit-blocks');
  const check = (code) => `test -f a || { echo "Missing." >&2; exit ${code}; }\n`;

  it('reports an exit code that only Copilot takes as a refusal', () => {
    const files = running('sh', check(1).replace('exit 1', 'exit ⟦1⟧'));
    reports('warning', /pass on Claude Code, but blocks it on Copilot/, { ...files, ...IN_USE });
  });

  it('accepts what both take alike, and any code where Copilot is not in use', () => {
    accepts({ ...running('sh', check(2)), ...IN_USE });
    accepts({ ...running('sh', check(1), { event: 'PostToolUse' }), ...IN_USE });
    const others = { '.github/hooks/pre-commit': 'true', '.github/copilot-instructions.md': 'Be brief.' };
    accepts({ ...running('sh', check(1)), ...others, '~/.copilot/config.json': {} });
  });
});
