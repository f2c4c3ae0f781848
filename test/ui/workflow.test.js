import assert from 'node:assert/strict';
import { LoggedAgent } from '../support/agent.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';
import { CONFIG, subjectsOf, taskFiles, work, workflowProject } from '../support/workflow.js';

describe('a user who follows the workflow in the editor', () => {
  let sandbox, workbench;
  before(async () => {
    sandbox = await workflowProject({
      board: { s: { type: 'story' }, a: { story: 's' }, b: { 'blocked-by': 'a' }, c: {} },
      files: { Makefile: 'test:\n\t@echo One is not two; false\n' },
    });
    workbench = await Workbench.open(sandbox);
    await workbench.showTackle();
    await workbench.row(/^Workflow, supervised/).waitFor();
  });
  after(() => workbench?.close());

  it('sees what a change of their own has found, and sets the mode, which is saved', async () => {
    await workbench.runCommand('Tackle: Start Task');
    await workbench.pick('b');
    await workbench.toast('still open: a').waitFor();
    await workbench.runCommand('Tackle: Set Workflow Mode');
    await workbench.pick('semi-auto');
    await eventually(() => assert.equal(sandbox.read(CONFIG), 'mode: semi-auto\n'));
  });

  it('is told of a blocker and a pause from elsewhere, and opens the output', async () => {
    await sandbox.tackle('task', 'block', 'c', '--reason', 'No fonts');
    await workbench.toast('is blocked. No fonts').waitFor();
    await work(sandbox, 'a');
    await workbench.row(/^Paused in post-story/).waitFor();
    await workbench
      .toast('Workflow paused in post-story')
      .getByRole('button', { name: 'Open Output' })
      .click();
    await eventually(async () => assert.match(await workbench.editorText('.test.log'), /One is not two/));
  });

  it('follows the link from the history to the output', async () => {
    await workbench.runCommand('View: Close All Editors');
    await workbench.runCommand('Tackle: Show Workflow History');
    await workbench.page
      .locator('.editor-instance .detected-link')
      .first()
      .click({ modifiers: ['Control'] });
    await eventually(async () => assert.match(await workbench.editorText('.test.log'), /One is not two/));
  });

  it("is asked before taking over an agent's task, and before a commit on another branch", async () => {
    const dialog = workbench.page.getByRole('dialog');
    sandbox.write(taskFiles({ d: { title: 'Add fonts' } }));
    sandbox.git('add', '.');
    sandbox.git('commit', '-m', 'More');
    await new LoggedAgent(sandbox, 'one').task('start', 'd');
    await workbench.row(/^Add fonts, in progress.*Claude Code one/).waitFor();
    await workbench.runCommand('Tackle: Take Over Task');
    await workbench.pick('Add fonts');
    await dialog.getByText('"Add fonts" is in progress by Claude Code one.').waitFor();
    await dialog.getByRole('button', { name: 'Take Over' }).click();
    await workbench.row(/^Add fonts, in progress.*, you/).waitFor();

    sandbox.git('checkout', '-b', 'release');
    await workbench.clickTaskAction(
      /^Add fonts, in progress/,
      'Mark Task Done',
      dialog.getByText('and release is checked out'),
    );
    assert.equal(subjectsOf(sandbox).at(-1), 'More');
    await dialog.getByRole('button', { name: 'Commit Here' }).click();
    await eventually(() => assert.equal(subjectsOf(sandbox).at(-1), 'feat: add fonts'));
  });
});
