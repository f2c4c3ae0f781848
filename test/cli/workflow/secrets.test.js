import assert from 'node:assert/strict';
import { snapshot } from '../../support/installed.js';
import { addTask, taskFile, tasks } from '../../support/tasks.js';
import { TOKEN, work, workflowProject } from '../../support/workflow.js';

const PASSWORD = ['Xk29', 'fLq8', 'Zr4T'].join('');
const PASTED = `postgres://app:${PASSWORD}@db.corp/x with DB_PASSWORD=${PASSWORD} and ${TOKEN}`;

describe('a secret in a task', () => {
  it('reaches neither its file nor a commit by a command, and the other words stay', async () => {
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n' });
    const id = await addTask(sandbox, `Try ${PASTED}`);
    const harmless = 'token: parse it as in 0123456789abcdef0123456789abcdef, with API_KEY=$KEY';
    await tasks(sandbox, 'block', id, '--reason', PASTED);
    assert.ok(!JSON.stringify(snapshot(sandbox.path('.tackle/tasks'))).includes(PASSWORD));
    await work(sandbox, id, { 'a.js': '' }, '--notes', `${PASTED}; ${harmless}`);
    const history = sandbox.git('log', '--patch', '-1');
    assert.deepEqual(
      [PASSWORD, TOKEN, harmless].map((text) => history.includes(text)),
      [false, false, true],
    );
  });

  it('keeps the file out of the commit when it was typed in by hand', async () => {
    const sandbox = await workflowProject({ config: 'mode: semi-auto\n' });
    sandbox.edit(taskFile('a'), (text) => `${text}\nDB_PASSWORD=${PASSWORD}\n`);
    assert.match((await work(sandbox, 'a', { 'a.js': '' })).stdout, /Committed 1 file.*secrets inside/);
    assert.ok(!sandbox.git('log', '--patch').includes(PASSWORD));
  });
});
