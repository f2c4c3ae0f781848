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
    { url },
  ].map((more) => ({ command, ...more })),
  ...[{ url }, { type: 'http' }, ...['http', 'streamable-http', 'sse', 'ws'].map((type) => ({ type, url }))],
  ...[{ headers: { a: 1 } }, { headers: { a: 'b' } }, { oauth: true }, { headersHelper: 1 }].map((more) => ({
    type: 'http',
    url,
    ...more,
  })),
];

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

  it('reports the servers that the doctor says are skipped', async () => {
    const mcpServers = {
      ...Object.fromEntries(SERVERS.map((server, index) => [`s${index}`, server])),
      workspace: { command },
    };
    const sandbox = new Sandbox({ [SETTINGS]: {}, '.mcp.json': { mcpServers } });
    const { stdout } = await claudeCommand(sandbox, ['doctor']);
    assert.deepEqual(
      findingsIn(sandbox).map(({ message }) => /server (\w+)/.exec(message)[1]),
      Array.from(stdout.matchAll(/› mcpServers\.(\w+): /g), ([, name]) => name),
    );
  });
});
