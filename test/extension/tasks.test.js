import assert from 'node:assert/strict';
import { addTask, taskFile, tasks as cli, taskText } from '../support/tasks.js';
import { eventually } from '../support/wait.js';
import { emptyWorkspace, nodes, run, tasks, vscode, workspace } from './workspace.js';

const nodeNamed = (label) => nodes(tasks).find(({ item }) => item.label === label);
const shows = (...labels) =>
  eventually(() =>
    assert.deepEqual(
      nodes(tasks).map(({ item }) => item.label),
      labels,
    ),
  );

describe('the Tasks view', () => {
  beforeEach(emptyWorkspace);

  it('follows the CLI, and changes tasks as it does', async () => {
    const first = await addTask(workspace, 'First');
    await addTask(workspace, 'Second', '--blocked-by', first);
    await shows('Pending', 'First', 'Blocked', 'Second');
    await run('startTask', nodeNamed('First'));
    await shows('In progress', 'First', 'Blocked', 'Second');
    await run('finishTask', nodeNamed('First'));
    await shows('Pending', 'Second', 'Done', 'First');
    assert.equal((await cli(workspace, 'show', first))[0].status, 'done');
  });

  it('gives each line an id of its own, also a task that shows twice', async () => {
    workspace.write({
      [taskFile('s')]: taskText({ title: 'Story', type: 'story', status: 'blocked' }),
      [taskFile('a')]: taskText({ title: 'Child', story: 's' }),
    });
    await shows('Blocked', 'Child', 'Story', 'Child');
    assert.equal(new Set(nodes(tasks).map(({ item }) => item.id ?? assert.fail())).size, 4);
  });

  it('shows a bad file beside the others, with a diagnostic on its value', async () => {
    workspace.write({
      [taskFile('good')]: taskText({ title: 'Good' }),
      [taskFile('bad')]: taskText({ title: 'Bad', priority: 'soon' }),
    });
    await shows('bad.md', 'Pending', 'Good');
    const { range } = await eventually(
      () =>
        vscode.languages.getDiagnostics(vscode.Uri.file(workspace.path(taskFile('bad'))))[0] ?? assert.fail(),
    );
    assert.deepEqual([range.start.line, range.start.character, range.end.character], [2, 10, 14]);
  });
});
