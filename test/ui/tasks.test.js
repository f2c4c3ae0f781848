import assert from 'node:assert/strict';
import { PipedSession } from '../support/hooks.js';
import { installed } from '../support/installed.js';
import { tasks } from '../support/tasks.js';
import { Workbench } from '../support/workbench.js';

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
    await workbench.clickAction(/^Fix <b>it<\/b>, pending, t-\w+, high, bug/, 'Start Task');
    await workbench.row(/, in progress,/).waitFor();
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
    await workbench.clickAction(/, blocked, .*Failed: No luck/, 'Unblock Task');
    await workbench.row(/, pending,/).waitFor();
    await choose('Block', 'Something else…');
    await workbench.answer('Why is it blocked?', 'Waiting');
    await workbench.row(/, blocked, .*Waiting/).waitFor();
    assert.deepEqual(
      (await tasks(sandbox, 'list')).map(({ priority, reason }) => [priority, reason]),
      [['low', 'Waiting']],
    );
  });
});
