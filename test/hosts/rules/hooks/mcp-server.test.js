import assert from 'node:assert/strict';
import { claudeCommand } from '../../../support/claude.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { prove, SETTINGS } from './prove.js';

const [command, url] = ['true', 'http://127.0.0.1:9'];
const SERVERS = [
  ...[
    5,
    {},
    { command },
    { command: 1 },
    { command: '' },
    { command, type: 'stdio' },
    { command, type: 'other' },
  ],
  ...[
    { args: 'a' },
    { args: [1] },
    { env: { A: 1 } },
    { timeout: '5' },
    { alwaysLoad: 1 },
    { later: 1 },
    { timeout: 0 },
    { timeout: 5000 },
    { command: 'true ' },
    { args: ['a b', ' c'] },
    { env: { 'A ': 'b' } },
    { env: { A: '${UNSET}' } },
    { args: ['${HOME}', '${UNSET:-a}', '$UNSET'] },
    { args: ['${CLAUDE_PROJECT_DIR}'] },
    { url },
  ].map((more) => ({ command, ...more })),
  ...[{ url }, { type: 'http' }, ...['http', 'streamable-http', 'sse', 'ws'].map((type) => ({ type, url }))],
  ...[
    { headers: { a: 1 } },
    { headers: { a: 'b' } },
    { oauth: true },
    { oauth: { clientId: 1 } },
    { oauth: { callbackPort: 80 } },
    { url: '${UNSET}/a' },
    { headers: { a: 'b\n' } },
    { headersHelper: 1 },
  ].map((more) => ({
    type: 'http',
    url,
    ...more,
  })),
];

const serverAt = ({ file, span }) =>
  file.source.text
    .slice(0, span.start)
    .match(/(?<=^ {4}")[\w-]+/gm)
    .at(-1);

describe('mcp-server, on Claude Code', () => {
  const withFile = (json) => ({ [SETTINGS]: { enableAllProjectMcpServers: true }, '.mcp.json': json });
  const clean = withFile({ mcpServers: { a: { command, args: ['b'] } } });
  const works = ({ init }) => init.mcp_servers.length > 0;

  it('arguments in one string', () =>
    prove('mcp-server', 'error', {
      bad: withFile({ mcpServers: { a: { command, args: 'b' } } }),
      clean,
      works,
    }));

  it('servers under another key', () =>
    prove('mcp-server', 'error', { bad: withFile({ servers: { a: { command } } }), clean, works }));

  it('reports the servers that the doctor complains of', async () => {
    const mcpServers = {
      ...Object.fromEntries(SERVERS.map((server, index) => [`s${index}`, server])),
      workspace: { command },
      'computer-use': { command },
    };
    const sandbox = new Sandbox({ [SETTINGS]: {}, '.mcp.json': { mcpServers } });
    const { stdout } = await claudeCommand(sandbox, ['doctor']);
    assert.deepEqual(
      findingsIn(sandbox).map(serverAt),
      Array.from(stdout.matchAll(/› mcpServers\.([\w-]+): /g), ([, name]) => name),
    );
  });

  it('reports the servers of a plugin that validate rejects', async () => {
    const root = '~/.claude/skills/p';
    const mcpServers = {
      partial: { type: 'http', url: 'example.com/mcp' },
      whole: { type: 'http', url },
      undeclared: { command, args: ['${user_config.other}'] },
      declared: { command, args: ['${user_config.key}', '${CLAUDE_PLUGIN_ROOT}'] },
    };
    const userConfig = { key: { type: 'string', title: 'a', description: 'a' } };
    const sandbox = new Sandbox({
      [`${root}/.claude-plugin/plugin.json`]: { name: 'p', userConfig },
      [`${root}/.mcp.json`]: { mcpServers },
    });
    const { stdout } = await claudeCommand(sandbox, ['plugin', 'validate', '--json', sandbox.path(root)]);
    const errors = JSON.parse(stdout).contents.flatMap((file) => file.errors);
    const bad = ['partial', 'undeclared'];
    assert.deepEqual(
      [errors.map(({ path }) => path.split('.')[1]), findingsIn(sandbox).map(serverAt)],
      [bad, bad],
    );
  });
});
