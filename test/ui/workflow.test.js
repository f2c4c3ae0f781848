import assert from 'node:assert/strict';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';
import { CONFIG, work, workflowProject } from '../support/workflow.js';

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
});
