import assert from 'node:assert/strict';
import { jsonOf, SETTINGS, succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const tackle = (sandbox, line) => sandbox.tackle(...line.split(' '));
const statesOf = async (sandbox) => (await jsonOf(sandbox, 'status')).components.map(({ state }) => state);

describe('tackle hooks new', () => {
  it('adds a hook in the chosen language and scope that passes every rule', async () => {
    const sandbox = new Sandbox();
    await succeeds(tackle(sandbox, 'hooks new guard --event PreToolUse --dry-run'));
    assert.ok(!sandbox.has('.claude'));
    await succeeds(tackle(sandbox, 'hooks new guard --event PreToolUse --matcher Bash --language sh'));
    await succeeds(tackle(sandbox, 'hooks new mine --event Stop --host gemini --scope user'));
    assert.match(sandbox.read(SETTINGS), /"Bash"[^]*sh .*\.claude\/hooks\/guard\.sh/);
    assert.match(sandbox.read('~/.gemini/settings.json'), /AfterAgent[^]*mine\.cjs/);
    assert.deepEqual((await jsonOf(sandbox, 'check --user')).findings, []);
  });

  it('refuses a matcher that would never match, and asks which of several hosts', async () => {
    const sandbox = new Sandbox({ [SETTINGS]: {}, '.gemini/settings.json': {} });
    const unclear = await tackle(sandbox, 'hooks new guard --event PreToolUse');
    assert.deepEqual([unclear.code, /--host: claude, gemini/.test(unclear.stderr)], [2, true]);
    const wrong = await tackle(sandbox, 'hooks new guard --event PreToolUse --matcher bash --host claude');
    assert.deepEqual([wrong.code, sandbox.has('.claude/hooks')], [1, false]);
  });
});

describe("tackle disable and enable, on anyone's hook or skill", () => {
  it('switches all the hooks of one script, and restores each file', async () => {
    const sandbox = new Sandbox();
    await succeeds(tackle(sandbox, 'hooks add notify --host claude,codex,gemini,copilot'));
    const files = [SETTINGS, '.codex/hooks.json', '.gemini/settings.json', '.github/hooks/hooks.json'];
    const before = files.map((name) => sandbox.read(name));
    await succeeds(tackle(sandbox, 'disable notify'));
    assert.deepEqual(await statesOf(sandbox), Array(8).fill('disabled'));
    assert.match((await tackle(sandbox, 'disable notify')).stderr, /already off/);
    await succeeds(tackle(sandbox, 'enable notify'));
    assert.deepEqual(
      files.map((name) => sandbox.read(name)),
      before,
    );
  });

  it('names a hook of that script that it cannot switch', async () => {
    const handler = { type: 'command', command: 'node guard.js' };
    const sandbox = new Sandbox({
      'guard.js': '',
      [SETTINGS]: { hooks: { Stop: [{ hooks: [handler] }] } },
      '.codex/hooks.json': {
        hooks: { Stop: [{ hooks: [{ ...handler, commandWindows: 'node guard.js' }] }] },
      },
    });
    const { stdout } = await succeeds(tackle(sandbox, 'disable guard.js'));
    assert.match(stdout, /change {2}\.claude[^]*\.codex\/hooks\.json:\d+ has no safe switch/);
  });

  it("switches a skill of the user's, and one hook by its line", async () => {
    const hooks = ['date', 'pwd'].map((command) => ({ type: 'command', command }));
    const sandbox = new Sandbox({
      [SETTINGS]: { hooks: { SessionStart: [{ hooks }] } },
      '~/.claude/skills/notes/SKILL.md': '---\nname: notes\ndescription: Takes notes.\n---\nWrite.\n',
    });
    const unclear = await tackle(sandbox, 'disable SessionStart');
    assert.deepEqual(
      [unclear.code, /could mean several.*settings\.json:\d+/.test(unclear.stderr)],
      [2, true],
    );
    assert.equal((await tackle(sandbox, 'disable nothing')).code, 2);
    for (const name of ['notes', `${SETTINGS}:12`]) await succeeds(tackle(sandbox, `disable ${name}`));
    assert.deepEqual(await statesOf(sandbox), ['healthy', 'disabled', 'disabled']);
    await succeeds(tackle(sandbox, 'enable notes'));
    assert.deepEqual(await statesOf(sandbox), ['healthy', 'disabled', 'healthy']);
  });
});
