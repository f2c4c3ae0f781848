import assert from 'node:assert/strict';
import { entry, project } from './support.js';
import { LanguageServer } from '../support/language-server.js';

const SETTINGS = '.gemini/settings.json';
const USERS = `~/${SETTINGS}`;
const settings = (command) => JSON.stringify({ hooks: { AfterAgent: [entry(command)] } });

describe('the language server on Windows', () => {
  let server;
  before(async () => {
    const sandbox = project({
      [USERS]: settings('true'),
      'hooks/check.js': '',
      [SETTINGS]: settings('node hooks/check.js'),
    });
    server = await LanguageServer.start(sandbox);
    // As VS Code spells a drive.
    const uri = server.uri.bind(server);
    server.uri = (name) => uri(name).replace(/\/([A-Z]):/, (_, drive) => `/${drive.toLowerCase()}%3A`);
  });
  after(() => server.stop());

  it('checks unsaved text, and offers a fix that it then accepts', async () => {
    const diagnostics = await server.type(SETTINGS, settings('& node .\\hooks\\chek.js'));
    assert.deepEqual(server.rulesIn(SETTINGS), ['script-missing']);
    const [{ edit }] = await server.ask('codeAction', SETTINGS, {
      range: diagnostics[0].range,
      context: { diagnostics },
    });
    const fixed = server.edited(SETTINGS, edit.documentChanges?.[0].edits ?? Object.values(edit.changes)[0]);
    assert.equal(fixed, settings('& node .\\hooks\\check.js'));
    assert.deepEqual(await server.type(SETTINGS, fixed), []);
  });

  it("checks the user's own settings, whose drive the editor spells otherwise than Windows", async () => {
    await server.type(USERS, settings('node "$HOME\\gone.js"'));
    assert.deepEqual(server.rulesIn(USERS), ['script-missing']);
  });

  it('goes to a script, and shows lenses', async () => {
    const found = await server.askAt('definition', SETTINGS, settings('node .\\hooks\\ch‸eck.js'));
    assert.match(JSON.stringify(found), /file:\/\/\/\w(:|%3A)\/[^"]+\/hooks\/check\.js"/);
    assert.notDeepEqual(await server.ask('codeLens', SETTINGS), []);
  });
});
