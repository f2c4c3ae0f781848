// The timeline of a real session that is over, in a project where nothing of Tackle's is installed.
import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { succeeds } from '../support/installed.js';
import { entry } from '../support/inventory.js';
import { bash, call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const PROMPT = 'Mend the <b>zebra</b>.';
const USER_SETTINGS = '~/.claude/settings.json';

/** Runs in every frame, and notes what a page asks the editor to store. */
function noteStates() {
  globalThis.states = [];
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.channel === 'do-update-state') globalThis.states.push(message.data);
    postMessage.call(this, message, ...rest);
  };
}

describe('a past session in the timeline', () => {
  const sandbox = new Sandbox({
    'a.txt': `${'one\n'.repeat(80)}two\n`,
    'guard.sh': 'grep -q forbidden || exit 0; echo No way. >&2; exit 2',
    'format.sh': 'sleep 1',
    '.claude/settings.json': { hooks: { PostToolUse: [entry('sh format.sh', { matcher: 'Edit' })] } },
    [USER_SETTINGS]: { hooks: { PreToolUse: [entry('sh guard.sh', { matcher: 'Bash' })] } },
  });
  let workbench, timeline, pane;
  const row = (name) => timeline.getByRole('row', { name }).first();
  const select = (name) => row(name).click({ position: { x: 4, y: 12 } });
  const text = (name) => pane.getByRole('group', { name });
  const cursorIsOn = (line) => workbench.page.locator('.statusbar').getByText(`Ln ${line},`).waitFor();
  const closeOthers = async () => {
    await workbench.page.getByRole('tab', { name: /^Timeline/ }).click();
    await workbench.runCommand('View: Close Editors in Other Groups');
  };
  const tools = async () => (await workbench.steps()).map(([, outcome, tool]) => `${tool} ${outcome}`);

  before(async () => {
    const file_path = sandbox.path('a.txt');
    const script = [
      call('Read', { file_path }),
      call('Edit', { file_path, old_string: 'two', new_string: 'okapi' }),
      bash('echo forbidden > blocked.txt'),
      bash('echo x > made.txt'),
      bash(`sh -c 'printf "<img src=gnu>"; exit 1'`),
    ];
    await runClaude(sandbox, { prompt: PROMPT, script });
    ({ timeline } = workbench = await Workbench.open(sandbox, { initScript: noteStates }));
    pane = timeline.getByRole('complementary');
    await workbench.runCommand('Tackle: Open Timeline');
  });
  after(() => workbench?.close());

  it('heads a turn by its prompt, and says where time and tokens went', async () => {
    await row(
      /^Turn 1, Mend the <b>zebra<\/b>\., 5 calls, 1 failed, 1 blocked, hooks .*, 660 tokens, \$/,
    ).waitFor();
    await row(/^Unaccounted time, could be format\.sh/).waitFor();
    for (const figure of [/^Hooks\d+%/, /^format\.sh PostToolUseunaccounted/, /^Input600$/, /^Cost\$/])
      await pane.getByRole('listitem').filter({ hasText: figure }).waitFor();
    await pane.getByText('100 tokens at the end').waitFor();
  });

  it('says why a call failed or was blocked, as text', async () => {
    await select(/exit 1/);
    await text('Error').getByText('<img src=gnu>').waitFor();
    assert.equal(await timeline.locator('img, b').count(), 0);
    await select(/^Bash echo.*blocked/);
    await text('Why').getByText('No way.').waitFor();
    assert.equal(await text('Input').textContent(), 'echo forbidden > blocked.txt');
  });

  it("opens a hook's line, in the user's settings too", async () => {
    await select(/^Hook guard\.sh, PreToolUse, block · exit 2/);
    await cursorIsOn(
      sandbox
        .read(USER_SETTINGS)
        .split('\n')
        .findIndex((line) => line.includes('guard.sh')) + 1,
    );
    assert.match(await workbench.editorText('home/.claude/settings.json'), /guard\.sh/);
    await closeOthers();
  });

  it('opens an edit in the diff editor at its line, and lists what a turn changed', async () => {
    await row(/^Edit a\.txt/)
      .getByRole('button')
      .click();
    await workbench.page.locator('.monaco-diff-editor').getByText('okapi').waitFor();
    await cursorIsOn(81);
    await closeOthers();

    await select(/^Turn 1/);
    await pane.getByRole('button', { name: 'Show changes' }).click();
    await eventually(async () =>
      assert.deepEqual(await pane.getByRole('listitem').allTextContents(), [
        'a.txt+1 −1',
        'made.txtwritten by a command',
      ]),
    );
    await pane.getByRole('button', { name: 'Open all diffs' }).click();
    await workbench.page.locator('.multiDiffEditor').getByText('okapi').waitFor();
    await closeOthers();
  });

  it('stays, with its search, through a new session and a reload, and stores no content', async () => {
    await timeline.getByRole('textbox', { name: 'Search' }).fill('exit 1');
    await runClaude(sandbox, { prompt: 'Feed the yak.' });
    await timeline.getByRole('button', { name: 'A newer session: Feed the yak.' }).waitFor();
    assert.deepEqual(await tools(), ['Bash failed (exit 1)']);
    const around = workbench.page.frameLocator('iframe.webview.ready').locator('body');
    const stored = (await around.evaluate(() => globalThis.states)).join();
    assert.match(stored, /exit 1/);
    assert.doesNotMatch(stored, /zebra|okapi|gnu|No way|yak/);

    await workbench.runCommand('Developer: Reload Window');
    await timeline.getByRole('button', { name: 'A newer session' }).waitFor({ state: 'detached' });
    await eventually(async () => assert.deepEqual(await tools(), ['Bash failed (exit 1)']));
  });

  it('offers Trace Hooks for the unaccounted time, until it is on', async () => {
    await timeline.getByRole('button', { name: 'Clear the filters' }).click();
    await select(/^Unaccounted time, could be format/);
    const offer = pane.getByRole('button', { name: 'Trace Hooks' });
    await offer.click();
    await workbench.page.getByText("Record each hook's time").first().waitFor();
    await workbench.page.keyboard.press('Escape');
    await succeeds(sandbox.tackle('hooks', 'trace', 'on'));
    await offer.waitFor({ state: 'detached' });
  });

  it('is found in the list by its title, with its figures', async () => {
    await workbench.pickSession('yak');
    await row(/^Turn 1, Feed the yak\., 0 calls/).waitFor();
    await workbench.pickSession('5 calls · $');
    await eventually(async () => assert.equal((await tools()).length, 5));
  });
});
