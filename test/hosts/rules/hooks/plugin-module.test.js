import { toolResults } from '../../../support/claude.js';
import { PLUGIN, prove } from './prove.js';

const [HOOKS, MOD] = ['p/hooks/hooks.json', 'p/hooks/mod.js'];
const clean = {
  [HOOKS]: { modules: ['./mod.js'] },
  [MOD]: "export function register(on) { on('tool.call', { tool: 'Bash' }, () => ({ deny: 'Denied.' })); }",
};

describe('plugin-module, on Claude Code', () => {
  for (const [name, fault] of Object.entries({
    'a string in place of the list': { [HOOKS]: { modules: './mod.js' } },
    'two modules': { [HOOKS]: { modules: ['./mod.js', './mod.js'] } },
    'a missing module': { [HOOKS]: { modules: ['./other.js'] } },
    'a syntax error': { [MOD]: `${clean[MOD]}}` },
    'no register': { [MOD]: clean[MOD].replace('register', 'setUp') },
  }))
    it(name, () =>
      prove('plugin-module', 'error', {
        ...PLUGIN,
        bad: { ...clean, ...fault },
        clean,
        works: (run) => toolResults(run)[0].content.includes('Denied.'),
      }),
    );
});
