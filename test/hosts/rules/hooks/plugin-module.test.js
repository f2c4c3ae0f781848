import assert from 'node:assert/strict';
import { runClaude, toolResults } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { PLUGIN, prove } from './prove.js';

const [HOOKS, MOD] = ['p/hooks/hooks.json', 'p/hooks/mod.js'];
const clean = {
  [HOOKS]: { modules: ['./mod.js'] },
  [MOD]: "export function register(on) { on('tool.call', { tool: 'Bash' }, () => ({ deny: 'Denied.' })); }",
};

const registering = (body, top = '') => `${top}\nexport function register(on) { ${body} }`;
const listening = (...events) =>
  registering(events.map((event) => `on(${event}, ($, e, next) => next(e));`).join(''));
const doing = (code, top) =>
  registering(`on('tool.call', async ($, e, next) => { ${code}; return next(e); })`, top);
const importing = (name) => doing('a', `import a from '${name}';`);

/** Source that the host refuses, and its twin. */
const SOURCES = [
  [listening("'tool.cal'"), listening("'tool.*'", "'classic.Stop'")],
  [listening("'PreToolUse'"), listening("'*'")],
  [listening("'tool.before'"), listening("'fs.read'")],
  [`const name = 'tool.call';${listening('name')}`, listening("'tool.call'")],
  [listening("'tool.call'", "'tool.call'"), listening("'tool.call'", "'tool.call', { tool: 'Bash' }")],
  [registering("on('tool.call')"), registering("on('tool.call', /* Why. */ () => ({ deny: 'No.' }))")],
  [registering('const add = on;'), registering('add(on);', "function add(on) { on('tool.call', () => 1); }")],
  [importing('node:fs'), doing('', "import type { A } from 'node:fs';")],
  [importing('lodash'), doing('', "import { type A } from 'claude-code';")],
  [importing('./absent.js'), importing('./own.js')],
  [importing('./nested'), importing('./own')],
  [importing('../../outside.js'), doing('let a: A', "import { type A } from 'lodash';")],
  [doing("await import('./own')"), doing('')],
  [doing('let a: = 1'), doing('const a = <const T,>(b: T) => b satisfies unknown')],
  [doing('const { fs } = $'), doing("await $.fs.exists('a')")],
  [doing('console.log($)'), doing('help($)', 'function help($) {}')],
  [doing("$['fs'].exists('a')"), doing("e['a']")],
  [doing('$.env.get(e.name)'), doing("$.env.get('A')")],
];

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

  it('faults the source of the mods that the host refuses, and not their twins', async () => {
    const sandbox = new Sandbox({ '~/.claude/skills/outside.js': 'export default 1;' });
    const names = SOURCES.flat().map((source, index) => {
      const name = `${index % 2 ? 'twin' : 'bad'}${index >> 1}`;
      const root = `~/.claude/skills/${name}`;
      sandbox.write({
        [`${root}/.claude-plugin/plugin.json`]: { name },
        [`${root}/hooks/hooks.json`]: { modules: ['./mod.ts'] },
        [`${root}/hooks/mod.ts`]: source,
        [`${root}/hooks/own.ts`]: 'export default 1;',
        [`${root}/hooks/nested.ts`]: "export { default } from 'node:os';",
      });
      return name;
    });
    await runClaude(sandbox, { args: ['--debug-file', sandbox.path('~/log')] });
    const faulted = findingsIn(sandbox).map(({ file }) => file.place.plugin.name);
    const bad = names.filter((name) => name.startsWith('bad'));
    assert.deepEqual(
      {
        host: names.filter((name) => !sandbox.read('~/log').includes(`module ${name}@skills-dir loaded`)),
        tackle: names.filter((name) => faulted.includes(name)),
      },
      { host: bad, tackle: bad },
    );
  });
});
