import assert from 'node:assert/strict';
import { entry } from '../support/inventory.js';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';

describe("the language server, in Copilot's files", () => {
  const FILE = '.github/hooks/guard.json';
  const text = (handler) => `{ "hooks": { "preToolUse": [{ ${handler} }] } }`;
  const sandbox = new Sandbox({
    [FILE]: text('"bash": "true"'),
    '.github/hooks/new.json': '',
    '.claude/settings.json': {
      hooks: { PreToolUse: [entry('sh "$CLAUDE_PROJECT_DIR/guard.sh"', { matcher: 'Bash' })] },
    },
    'guard.sh': 'if grep -q -e --force; then\n  echo "No force." >&2\n  exit 1\nfi\n',
  });
  let server;
  before(async () => (server = await LanguageServer.start(sandbox)));
  after(() => server.stop());

  const offered = async (name, marked) => {
    const list = await server.askAt('completion', name, marked);
    return (list.items ?? list).map(({ label }) => label);
  };

  it('gives diagnostics, lenses and completions', async () => {
    const diagnostics = await server.type(FILE, text('"matcher": "Bash", "bash": "true"'));
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      ['matcher-unmatched'],
    );
    const lenses = await server.ask('codeLens', FILE);
    assert.match(lenses.map(({ command }) => command.title).join(), /Run/);
    assert.ok((await offered(FILE, text('"bash": "true", "‸"'))).includes('timeoutSec'));
    assert.ok((await offered(FILE, text('"matcher": "‸", "bash": "true"'))).includes('view'));
  });

  it("offers a fix once where both hosts' findings have it", async () => {
    const [{ range }, ...others] = await server.type('guard.sh');
    assert.equal(others.length, 1);
    const actions = await server.ask('codeAction', 'guard.sh', { range, context: { diagnostics: [] } });
    assert.deepEqual(
      actions.map(({ title }) => title),
      ['Exit with 2', 'Exit with 0, which passes on both'],
    );
  });

  it('checks a new file as it is typed', async () => {
    const diagnostics = await server.type('.github/hooks/new.json', text('"bash": "./gone.sh"'));
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      ['script-missing'],
    );
  });
});
