import assert from 'node:assert/strict';
import { runClaude } from '../support/claude.js';
import { doneLine, logOf } from '../support/entries.js';
import { PipedSession } from '../support/hooks.js';
import { jsonOf, LOCK, PRE_HOOK, SETTINGS, snapshot, stepsOf } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

// One user's first hour, so each test builds on those before it.
describe('a new user, with the packaged extension', () => {
  const sandbox = new Sandbox({ 'src/a.js': 'one\n', 'src/b.js': 'two\n' });
  let workbench, timeline;
  const outline = async () =>
    (await workbench.steps()).map(([, outcome, tool, details]) => `${outcome} ${tool} ${details}`.trim());
  const timelineShows = (expected) => eventually(async () => assert.deepEqual(await outline(), expected));

  before(async () => ({ timeline } = workbench = await Workbench.open(sandbox)));
  after(() => workbench?.close());

  it('takes the tour from the welcome view', async () => {
    await workbench.showTackle();
    await workbench.sidebar.getByText('take the tour').click();
    await workbench.page.getByText('Watch the agent', { exact: true }).waitFor();
    await eventually(async () =>
      assert.ok(
        await workbench.page.locator('.getting-started-media img').evaluate((image) => image.naturalWidth),
      ),
    );
    await workbench.runCommand('View: Close All Editors');
  });

  it('clicks Install, and sees the components healthy', async () => {
    await workbench.sidebar.getByRole('button', { name: 'Install Components' }).last().click();
    await workbench.chooseInstall();
    await workbench.installButton.click();
    await workbench.row(/^pre-tool-use, hook, healthy, \d+\.\d+\.\d+/).waitFor();
    await workbench.toast('Tackle is installed').getByRole('button', { name: 'Open Timeline' }).click();
    await timeline.getByText('its tool calls will arrive here').waitFor();
  });

  it('runs Claude Code, and watches its calls arrive while it works', async () => {
    const script = [
      call('Read', { file_path: sandbox.path('src/a.js') }),
      bash('exit 3'),
      bash('until test -e go; do sleep 0.1; done'),
    ];
    const run = runClaude(sandbox, {
      script: (_, index) =>
        timeline
          .locator('.step')
          .nth(index - 1)
          .waitFor({ state: index ? 'visible' : 'detached' })
          .then(() => script[index]),
    });
    const waiting = 'Bash until test -e … ; do sleep 0.1 ; done';
    await timelineShows(['ok Read src/a.js', 'failed (exit 3) Bash exit 3', `running ${waiting}`]);
    sandbox.write({ go: '' });
    await run;
    await timelineShows(['ok Read src/a.js', 'failed (exit 3) Bash exit 3', `ok ${waiting}`]);
    assert.deepEqual(
      (await stepsOf(sandbox)).map(({ status }) => status),
      ['ok', 'failed', 'ok'],
    );
  });

  it("opens a step's file by mouse, and by keyboard", async () => {
    const grid = timeline.getByRole('treegrid');
    const closeFile = () => workbench.page.getByRole('tab', { name: /^a\.js/ }).click({ button: 'middle' });
    await grid.getByRole('button', { name: 'src/a.js' }).click();
    await closeFile();
    await grid.getByRole('row', { name: /^Read/, selected: true }).waitFor();
    await grid.press('Enter');
    await closeFile();
  });

  it('offers a new session, in which markup stays text, and picks the earlier one again', async () => {
    const [{ session }] = await stepsOf(sandbox);
    const markup = '<img src=x onerror=alert(1)>';
    const later = new PipedSession(sandbox);
    await later.start('Glob', { pattern: markup }, { agent_id: 'a', agent_type: '<b>x</b>' });
    await later.fire('SubagentStop', { agent_id: 'a', agent_type: '<b>x</b>' });
    await timeline.getByRole('button', { name: 'A newer session' }).click();
    await timelineShows([`unfinished Glob ${markup}`]);
    await timeline.getByRole('row', { name: /^Subagent <b>x<\/b>/ }).waitFor();
    assert.equal(await timeline.locator('img, b').count(), 0);

    await workbench.pickSession(session.slice(0, 8));
    await eventually(async () => assert.equal((await outline()).length, 3));
    await workbench.pickSession('Latest session');
  });

  it('gets a page that runs no script but its own', async () => {
    const hasRun = await timeline.locator('body').evaluate((body) => {
      body.append(
        Object.assign(body.ownerDocument.createElement('script'), { text: 'document.body.id = "run"' }),
      );
      return body.id === 'run';
    });
    assert.equal(hasRun, false);
  });

  it('reaches both ends of a long session, which is still there after a reload', async () => {
    sandbox.write({
      [logOf('long')]: Array.from({ length: 5000 }, (_, index) =>
        doneLine(`c${index}`, index, { summary: `step ${index}` }),
      ).join(''),
    });
    await timeline.getByText('step 4999', { exact: true }).waitFor();
    await timeline.getByRole('treegrid').press('Home');
    await timeline.getByText('step 0', { exact: true }).waitFor();
    assert.ok((await outline()).length < 200);
    await workbench.runCommand('Developer: Reload Window');
    await timeline.getByText('step 4999', { exact: true }).waitFor();
  });

  it('changes the theme, and the page follows', async () => {
    const colour = () =>
      timeline
        .getByRole('combobox', { name: 'Tool' })
        .evaluate((select) => select.ownerDocument.defaultView.getComputedStyle(select).color);
    const before = await colour();
    await workbench.runCommand('Preferences: Toggle between Light/Dark Themes');
    await eventually(async () => assert.notEqual(await colour(), before));
  });

  it('is told when another tool removes the wiring, and restores it', async () => {
    sandbox.write({ [SETTINGS]: { hooks: {}, model: 'opus' } });
    await workbench.row(/^stop, hook, missing/).waitFor();
    const { components } = await jsonOf(sandbox, 'status');
    const missing = components.filter(({ state }) => state === 'missing').length;
    assert.equal(await workbench.tab.locator('.badge-content').innerText(), `${missing}`);
    assert.match(await workbench.statusItem.innerText(), new RegExp(`Tackle: ${missing}`));
    await workbench.toast("took Tackle's hooks out").getByRole('button', { name: 'Restore' }).click();
    await workbench.row(/^stop, hook, healthy/).waitFor();
  });

  it('compares an edit and resets it from the row, and disables from the palette', async () => {
    sandbox.edit(PRE_HOOK, (text) => `${text}// Mine.\n`);
    await workbench.clickAction(/^pre-tool-use, hook, modified/, 'Compare with Shipped Version');
    await workbench.page.locator('.monaco-diff-editor').waitFor();
    await workbench.clickAction(/^pre-tool-use, hook, modified/, 'Reset Component');
    await workbench.dialog.getByRole('button', { name: 'Reset' }).click();
    await workbench.row(/^pre-tool-use, hook, healthy/).waitFor();

    await workbench.runCommand('Tackle: Disable');
    await workbench.pick('session-end');
    await workbench.row(/^session-end, hook, disabled/).waitFor();
  });

  it('is told the line of a settings file that does not parse, which is left alone', async () => {
    const sound = sandbox.read(SETTINGS);
    sandbox.edit(SETTINGS, (text) => text.replace('{\n', '{\n// mine\n'));
    const before = snapshot(sandbox.project);
    await workbench.runCommand('Tackle: Update All');
    await workbench.toast('settings.json, line 2').waitFor();
    assert.deepEqual(snapshot(sandbox.project), before);
    sandbox.write({ [SETTINGS]: sound });
  });

  it('uninstalls, after seeing what will go', async () => {
    await workbench.runCommand('Tackle: Uninstall Components');
    assert.match(await workbench.dialog.innerText(), /delete \.tackle\/hooks\/stop\.cjs/);
    await workbench.dialog.getByRole('button', { name: 'Uninstall' }).click();
    await workbench.toast('are uninstalled').waitFor();
    assert.equal(sandbox.has(LOCK), false);
    assert.deepEqual(sandbox.readJson(SETTINGS), { hooks: {}, model: 'opus' });
  });
});
