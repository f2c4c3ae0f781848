import assert from 'node:assert/strict';
import { PipedSession } from '../support/hooks.js';
import { tasks } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { Workbench } from '../support/workbench.js';
import { workflowProject } from '../support/workflow.js';

describe('a user who works in a terminal beside the editor', () => {
  let sandbox, workbench, session;
  before(async () => {
    sandbox = await workflowProject({ board: { a: {}, b: {} } });
    session = new PipedSession(sandbox);
    await session.call('Bash', { command: 'npm test' });
    workbench = await Workbench.open(sandbox);
    await workbench.statusItem.waitFor();
    await workbench.runCommand('Tackle: Open Timeline');
    await eventually(async () => assert.equal((await workbench.steps()).length, 1));
    await workbench.setFocused(false);
  });
  after(() => workbench?.close());

  it('sees the timeline go on', async () => {
    await session.call('Bash', { command: 'npm run lint' });
    await eventually(async () => assert.equal((await workbench.steps()).length, 2));
  });

  it('is told of a blocker and a rate limit, and finds the project checked only on coming back', async () => {
    const status = await workbench.statusItem.innerText();
    sandbox.write({ '.claude/settings.local.json': '{' });
    await tasks(sandbox, 'block', 'b', '--reason', 'No fonts');
    await workbench.toast('is blocked. No fonts').waitFor();
    await session.fire('StopFailure', { error: 'rate_limit' });
    await workbench.toast('has hit a rate limit').waitFor();
    assert.equal(await workbench.statusItem.innerText(), status);
    await workbench.setFocused(true);
    await eventually(async () => assert.notEqual(await workbench.statusItem.innerText(), status));
  });

  it('sees the Tasks view keep up, while it is in sight', async () => {
    await workbench.showTackle();
    await workbench.row(/^Pending/).waitFor();
    await workbench.setFocused(false);
    await tasks(sandbox, 'start', 'a');
    await workbench.row(/^In progress/).waitFor();
  });
});
