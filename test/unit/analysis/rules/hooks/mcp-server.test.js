import assert from 'node:assert/strict';
import { about, SETTINGS, verdicts, withPlugin } from './fixtures.js';

const { reports, accepts, fixes } = about('mcp-server');
const server = (json) => ({ [SETTINGS]: '{}', '.mcp.json': `{ "mcpServers": { "a": ${json} } }` });

describe('mcp-server', () => {
  it('marks what is wrong with a server', () => {
    reports(
      'error',
      /skips the server a: "args" must be a list/,
      server('{ "command": "a", "args": ⟦"b"⟧ }'),
    );
    reports('error', /needs a "type"/, server('⟦{ "url": "https://a.example" }⟧'));
  });

  it('says what a syntax error costs', () => {
    about('settings-syntax').reports('error', /all its MCP servers are off/, {
      [SETTINGS]: '{}',
      '.mcp.json': '⟦[]⟧',
    });
  });

  it('leaves the file alone in a project of another host', () =>
    accepts({ '.mcp.json': '{ "servers": {} }' }));

  it("takes a plugin's file with or without mcpServers", () => {
    assert.deepEqual(verdicts(withPlugin({ '.mcp.json': { a: { command: 'a' } } })), []);
    assert.deepEqual(verdicts(withPlugin({ '.mcp.json': { a: {} } })), ['mcp-server: error']);
  });

  it('trims a value', () => {
    fixes(server('{ "command": ⟦"a\\n"⟧ }'), server('{ "command": "a" }'));
  });

  it('marks a variable that neither the user nor the settings set', () => {
    reports('warning', /TOKEN is not set/, server('{ "command": "a", "args": [⟦"${TOKEN}"⟧] }'));
    accepts({ ...server('{ "command": "${TOKEN}" }'), [SETTINGS]: { env: { TOKEN: 'a' } } });
  });
});
