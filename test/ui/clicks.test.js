import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { OFF_PREFIX } from '../../src/analysis/inventory/hook-table.ts';
import { SETTINGS } from '../support/installed.js';
import { entry } from '../support/inventory.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { taskFile, tasks, taskText } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';

const runs = (name, keys) => entry(`"$CLAUDE_PROJECT_DIR"/${name}`, { matcher: 'Bash', ...keys });
/** One hook to a line, from line 2 on, so that a line added above puts each where the next one was. */
const settingsWith = (...entries) =>
  `{"hooks": {"PreToolUse": [\n${entries.map((each) => JSON.stringify(each)).join(',\n')}\n]}}\n`;
const saying = (text) => executable(`#!/bin/sh\necho ${text} >&2\nexit 2\n`);

describe('a user with unsaved edits and a quick finger', () => {
  const sandbox = new Sandbox({
    [SETTINGS]: settingsWith(runs('one'), runs('two'), runs('three')),
    one: saying('said-one'),
    two: saying('said-two'),
    three: saying('said-three'),
    [taskFile('a')]: taskText({ title: 'Alpha' }),
    [taskFile('b')]: taskText({ title: 'Beta' }),
    [taskFile('c')]: taskText({ title: 'Gamma' }),
    [taskFile('d')]: taskText({ title: 'Delta', status: 'blocked', reason: 'Later', 'blocked-by': '[b, c]' }),
  });
  let workbench;
  before(async () => {
    workbench = await Workbench.open(sandbox, { window: { width: 1440, height: 1200 } });
    await workbench.showTackle();
  });
  after(() => workbench?.close());

  const switchedOff = () =>
    JSON.parse(sandbox.read(SETTINGS))
      .hooks.PreToolUse.map(({ hooks: [{ command }] }) => command)
      .filter((command) => command.startsWith(OFF_PREFIX))
      .map((command) => command.split('/').at(-1));
  const resultIs = (pattern) =>
    eventually(async () => assert.match(await workbench.editorText('Hook result'), pattern));
  /** The editor takes commands in order, so a second click has had its effect once a later command has. */
  const nothingElseHappened = async () => {
    assert.equal(await workbench.page.locator('.quick-input-widget').isVisible(), false);
    await workbench.runCommand('Tackle: Show Task');
    await workbench.pick('Gamma');
    await eventually(async () => assert.match(await workbench.activeTab(), /c\.md/));
    assert.equal(await workbench.toast(/./).count(), 0);
  };
  const task = async (id) => (await tasks(sandbox, 'show', id))[0];

  it('disables the hook that was clicked, and keeps the line typed above it', async () => {
    await workbench.openFile(sandbox.path(SETTINGS));
    await workbench.typeAt(1, '\n');
    await workbench.clickAction(/^two, hook, healthy/, 'Disable');
    await workbench.row(/^two, hook, disabled/).waitFor();
    assert.deepEqual(switchedOff(), ['two']);
    assert.match(sandbox.read(SETTINGS), /^\n\{/);
    await workbench.clickAction(/^two, hook, disabled/, 'Enable');
    await workbench.row(/^two, hook, healthy/).waitFor();
  });

  it('runs the script as it is in the editor', async () => {
    await workbench.openFile(sandbox.path('two'));
    await workbench.typeAt(2, 'echo unsaved >&2\n');
    await workbench.clickAction(/^two, hook/, 'Run This Hook');
    await resultIs(/unsaved said-two/);
  });

  it("runs a payload's own hook after a line is typed above it", async () => {
    await workbench.openFile(sandbox.path(SETTINGS));
    await workbench.typeAt(1, '\n');
    await workbench.page.getByRole('tab', { name: /payload\.json/ }).click();
    await workbench.clickLens('Run with this payload');
    await resultIs(/settings\.json:5.*said-two/);
  });

  it('loses the old verdict when a run is refused', async () => {
    await workbench.page.getByRole('tab', { name: /payload\.json/ }).click();
    await workbench.typeAt(1, 'oops');
    await workbench.clickLens('Run with this payload');
    await resultIs(/^No result\. The payload is not JSON/);
    await workbench.clickLens('Reset payload');
  });

  it('runs no other hook in place of one that is gone', async () => {
    sandbox.write({ [SETTINGS]: settingsWith(runs('one'), runs('three')) });
    await workbench.row(/^two, hook/).waitFor({ state: 'detached' });
    await workbench.clickLens('Run with this payload');
    await resultIs(/^No result\. The hook two is gone/);
  });

  it('disables one hook with a double click', async () => {
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.doubleClickAction(/^one, hook, healthy/, 'Disable');
    await workbench.row(/^one, hook, disabled/).waitFor();
    await nothingElseHappened();
    assert.deepEqual(switchedOff(), ['one']);
  });

  it('finishes one task with a double click, and keeps its unsaved notes', async () => {
    await workbench.openFile(sandbox.path(taskFile('a')));
    await workbench.typeAt(sandbox.read(taskFile('a')).split('\n').length, 'My notes.');
    await workbench.doubleClickAction(/^Alpha, pending/, 'Mark Task Done');
    await workbench.row(/^Done/).waitFor();
    await nothingElseHappened();
    const done = await tasks(sandbox, 'list', '--status', 'done');
    assert.deepEqual(
      done.map(({ id }) => id),
      ['a'],
    );
    assert.match(sandbox.read(taskFile('a')), /My notes\./);
  });

  it('unblocks a task of its reason alone, and then of the one dependency that is picked', async () => {
    await workbench.clickAction(/^Delta, blocked.*Later/, 'Unblock Task');
    await workbench.row(/^Delta, blocked.*waits for Beta, Gamma$/).waitFor();
    assert.deepEqual((await task('d')).blockedBy, ['b', 'c']);
    await workbench.clickAction(/^Delta, blocked/, 'Unblock Task');
    await workbench.pick('Beta');
    await eventually(async () => assert.deepEqual((await task('d')).blockedBy, ['c']));
  });
});

describe('quick fixes that write to disk', () => {
  const LOOSE = '.claude/skills/loose.md';
  const sandbox = new Sandbox({
    [SETTINGS]: settingsWith(runs('guard')),
    guard: '#!/bin/sh\ntrue\n',
    [LOOSE]: '---\ndescription: Does it.\n---\nDo it.\n',
  });
  let workbench;
  before(async () => (workbench = await Workbench.open(sandbox, { trusted: false })));
  after(() => workbench?.close());

  const isExecutable = () => Boolean(statSync(sandbox.path('guard')).mode & 0o100);
  const autoFix = async (name) => {
    await workbench.runCommand('Notifications: Clear All Notifications');
    await workbench.openFile(sandbox.path(name));
    await workbench.page.locator('.squiggly-error').first().waitFor();
    await workbench.runCommand('Go to Next Problem (Error, Warning, Info)');
    await workbench.page.locator('.marker-widget').waitFor();
    await workbench.page.keyboard.press('Escape');
    await workbench.runCommand('Auto Fix...');
  };

  it('change no run bit and move no file in Restricted Mode', async () => {
    await workbench.showTackle();
    for (const name of [SETTINGS, LOOSE]) {
      await autoFix(name);
      await workbench.toast('Restricted Mode').waitFor();
    }
    assert.deepEqual([isExecutable(), sandbox.has(LOOSE)], [false, true]);
  });

  it("work once the folder is trusted, and keep a script's unsaved text", async () => {
    await workbench.runCommand('Workspaces: Manage Workspace Trust');
    await workbench.page
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await workbench.page.getByText('You trust this folder').waitFor();
    await workbench.page.keyboard.press('Escape');
    await workbench.openFile(sandbox.path('guard'));
    await workbench.typeAt(2, '# Mine.\n');
    await autoFix(SETTINGS);
    await eventually(() => assert.ok(isExecutable()));
    assert.equal(sandbox.read('guard'), '#!/bin/sh\n# Mine.\ntrue\n');
    await autoFix(LOOSE);
    await eventually(() => assert.ok(sandbox.has('.claude/skills/loose/SKILL.md')));
  });
});
