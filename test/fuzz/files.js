// A sample of each file that a scan reads, and what takes a mangled copy through the rules and the rows.
import { checkFolder } from '../../src/health/check/check-folder.ts';
import { contextOf, entry, healthIn, markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';

const json = (value) => JSON.stringify(value, null, 1);
const hooks = (event, command) => ({ [event]: [entry(command, { matcher: 'Bash|Edit', timeout: 5 })] });
const PLUGIN = { '.claude-plugin/plugin.json': { name: 'a' } };

/** Each has its text, the files that it needs beside it, and the system. */
const FILES = {
  '.claude/settings.json': [
    json({
      hooks: hooks('PreToolUse', 'jq -r .tool_input.command | grep -q rm && exit 2'),
      permissions: { deny: ['Bash(git push:*)', 'Read(~/.ssh/**)', 'WebFetch(domain:example.com)'] },
      enabledPlugins: { 'a@b': true },
    }),
  ],
  '.codex/hooks.json': [
    json({
      hooks: hooks('Stop', '& node "$env:USERPROFILE\\a.js"; pwsh -File "$(git rev-parse --show-cdup)a.ps1"'),
    }),
    {},
    'win32',
  ],
  '.github/hooks/a.json': [
    json({
      version: 1,
      hooks: { preToolUse: [{ type: 'command', bash: 'ls', powershell: 'dir', cwd: '.' }] },
    }),
  ],
  '.gemini/settings.json': [
    json({ hooks: hooks('BeforeTool', 'node a.js'), hooksConfig: { disabled: ['a'] } }),
  ],
  'gemini-extension.json': [json({ name: 'a', version: '1.0.0', mcpServers: { a: { command: 'node' } } })],
  '.mcp.json': [
    json({ mcpServers: { a: { command: '${A:-node}', args: ['${B}'] }, b: { type: 'http', url: 'c' } } }),
  ],
  '.claude-plugin/plugin.json': [json({ name: 'a', skills: ['./s'], hooks: hooks('Stop', 'ls') })],
  '.claude-plugin/marketplace.json': [
    json({ name: 'm', owner: { name: 'o' }, plugins: [{ name: 'a', source: './' }] }),
    PLUGIN,
  ],
  'hooks/mod.ts': [
    "import { a } from './a';\nexport function register(on) { on('tool.call', { tool: 'Bash' }, ($, e, next) => $.env.get('A') ?? next(e)); }\n",
    { ...PLUGIN, 'hooks/hooks.json': { modules: ['./mod.ts'] }, 'hooks/a.ts': "export * from './mod';" },
  ],
  '.claude/skills/a/SKILL.md': [
    markdown(
      'name: a\ndescription: Does a.\nallowed-tools: Bash(git *)\npaths: ["*.js"]',
      'Take $0 and !`git diff $1`.\n<!-- a -->\n```sh\necho $1\n```\nSee [b](b.md).',
    ),
  ],
  '.tackle/tests/a.yaml': [
    '- name: a\n  call: Bash(rm -rf /)\n  expect: block\n  hosts: [claude]\n  files: { a: b }\n  payload: { a: 1 }\n',
  ],
  '.tackle/lock.json': [
    json({
      formatVersion: 2,
      packs: ['tasks'],
      hosts: { claude: {} },
      components: { stop: { version: '0.1.0' } },
    }),
  ],
};

export const FILE_PARSERS = Object.fromEntries(
  Object.entries(FILES).map(([name, [sample, others, platform]]) => {
    const sandbox = new Sandbox(others, { platform });
    const scanWith = (text) => {
      sandbox.write({ [name]: text });
      return [healthIn(sandbox), checkFolder(contextOf(sandbox), sandbox.project)];
    };
    return [name, [sample, scanWith]];
  }),
);
