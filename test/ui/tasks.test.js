import assert from 'node:assert/strict';
import { LoggedAgent } from '../support/agent.js';
import { PipedSession } from '../support/hooks.js';
import { installed } from '../support/installed.js';
import { commitAll, tasks } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';
import { taskFiles } from '../support/workflow.js';

describe('a user who keeps tasks in the editor', () => {
  let sandbox, workbench;
  before(async () => (workbench = await Workbench.open((sandbox = await installed()))));
  after(() => workbench?.close());

  it('adds one and starts it, and sees it on the steps of the timeline', async () => {
    await workbench.showTackle();
    await workbench.sidebar.getByRole('button', { name: 'Add Task' }).last().click();
    await workbench.answer('What is to be done?', 'Fix <b>it</b>');
    await workbench.pick('bug');
    await workbench.pick('high');
    await workbench.clickTaskAction(
      /^Fix <b>it<\/b>, pending, t-\w+, high, bug/,
      'Start Task',
      workbench.row(/, in progress,/),
    );
    await new PipedSession(sandbox).call('Read', {});
    await workbench.runCommand('Tackle: Open Timeline');
    await workbench.timeline.getByText('Fix <b>it</b>').waitFor();
  });

  it('updates, fails, unblocks and blocks it', async () => {
    const choose = async (command, ...picks) => {
      await workbench.runCommand(`Tackle: ${command} Task`);
      for (const label of ['Fix <b>it</b>', ...picks]) await workbench.pick(label);
    };
    await choose('Update', 'priority', 'low');
    await workbench.row(/, low, bug/).waitFor();
    await choose('Fail');
    await workbench.answer('What went wrong?', 'No luck');
    await workbench.clickTaskAction(
      /, blocked, .*Failed: No luck/,
      'Unblock Task',
      workbench.row(/, pending,/),
    );
    await choose('Block', 'Something else…');
    await workbench.answer('Why is it blocked?', 'Waiting');
    await workbench.row(/, blocked, .*Waiting/).waitFor();
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ priority, reason }) => [priority, reason]),
      [['low', 'Waiting']],
    );
  });

  it('adds one under a story, renames it, finishes it with notes and one of two files, and deletes it', async () => {
    sandbox.write(
      taskFiles({ e: { title: 'Shop', type: 'epic' }, s: { title: 'Checkout', type: 'story', epic: 'e' } }),
    );
    const question = workbench.page.locator('.quick-input-widget').getByText('What is to be done?');
    await workbench.clickTaskAction(/^Checkout, pending/, 'Add Task to Story or Epic', question);
    await workbench.answer('What is to be done?', 'Add tax');
    for (const label of ['feature', 'medium']) await workbench.pick(label);
    await workbench.clickTaskAction(
      /^Add tax, pending.*in Checkout/,
      'Start Task',
      workbench.row(/^Add tax, in progress.*, you/),
    );
    sandbox.write({ 'tax.js': '', 'notes.txt': '' });

    await workbench.runCommand('Tackle: Update Task');
    for (const label of ['Add tax', 'title']) await workbench.pick(label);
    const box = workbench.page.locator('.quick-input-box input');
    await eventually(async () => assert.equal(await box.inputValue(), 'Add tax'));
    await workbench.answer('What is the new title?', 'Add VAT');
    await workbench.row(/^Add VAT/).waitFor();

    await workbench.runCommand('Tackle: Mark Task Done with Notes');
    await workbench.pick('Add VAT');
    await workbench.answer('What came of it?', 'At 20%');
    await workbench.page.locator('.quick-input-list').getByText('tax.js').click();
    await workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    const { id, files } = await eventually(
      async () => (await tasks(sandbox, 'list', '--status', 'done', '--type', 'feature'))[0] ?? assert.fail(),
    );
    assert.deepEqual(
      [files, (await tasks(sandbox, 'show', id))[0].body],
      [['tax.js'], '## Notes\n\n- At 20%'],
    );

    await workbench.runCommand('Tackle: Delete Task');
    await workbench.pick('Add VAT');
    await workbench.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await eventually(async () => assert.ok((await tasks(sandbox, 'list')).every((task) => task.id !== id)));
  });

  it('sees an agent take a task in another worktree', async () => {
    sandbox.write(taskFiles({ a: { title: 'Add discount codes', story: 's', priority: 'high' } }));
    commitAll(sandbox);
    sandbox.git('worktree', 'add', '-b', 'discounts', '../discounts');
    await workbench.row(/^Add discount codes, pending/).waitFor();
    await new LoggedAgent(sandbox, '1f0c22ab', { cwd: '../discounts' }).task('start', 'a');
    await workbench.row(/^Add discount codes, in progress.*Claude Code 1f0c22ab in discounts/).waitFor();
  });
});
