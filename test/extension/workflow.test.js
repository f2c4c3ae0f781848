import assert from 'node:assert/strict';
import { jsonOf, succeeds } from '../support/installed.js';
import { eventually } from '../support/wait.js';
import { CONFIG, hooksOf, taskFiles } from '../support/workflow.js';
import { emptyWorkspace, nodeNamed, nodes, run, shown, tasks, vscode, workspace } from './workspace.js';

const taskNamed = (label) =>
  eventually(() => nodes(tasks).find(({ item }) => item.label === label) ?? assert.fail());

describe('the workflow, in the editor', () => {
  beforeEach(async () => {
    await emptyWorkspace();
    workspace.write(taskFiles({ a: {} }));
    await succeeds(workspace.tackle('install'));
    await shown('Workflow', 'supervised');
  });

  it('trusts the project, lists its hooks, and follows toggles from either side', async () => {
    workspace.remove('~/.tackle/trusted');
    await eventually(async () => assert.ok((await jsonOf(workspace, 'hooks')).trusted));
    await run('toggleWorkflowHook', await shown('pre-task', 'on'));
    await shown('pre-task', 'off for this session');
    assert.match((await workspace.tackle('hooks')).stdout, /pre-task +no \(this session\)/);
    await workspace.tackle('hooks', 'mode', 'auto');
    await shown('Workflow', 'auto');
    assert.match(nodeNamed('post-task').item.description, /sync, quick-test, commit/);
  });

  it('fires on a change in the Tasks view without waiting for the actions, and says why it has paused', async () => {
    workspace.write({
      [CONFIG]:
        'hooks:\n  post-task: {actions: [gate]}\nactions:\n  gate:\n    run: until [ -f go ]; do sleep 0.1; done; exit 7\n    critical: true\n',
    });
    await run('finishTask', await taskNamed('a'));
    assert.deepEqual(await hooksOf(workspace), []);
    workspace.write({ go: '' });
    await eventually(() =>
      assert.match(nodeNamed('Paused in post-task of a "a"').item.description, /gate failed.*exited with 7/),
    );
    await taskNamed('Blocked');

    await run('showWorkflowHistory', nodeNamed('post-task'));
    await eventually(() => {
      const report = vscode.workspace.textDocuments.find(({ uri }) => uri.path === 'History of post-task');
      assert.match(report.getText(), /post-task of a "a" +failed .*\n +gate +failed/);
    });
    await eventually(async () => assert.ok((await hooksOf(workspace)).includes('on-error')));
    await run('startTask', await taskNamed('a'));
    await taskNamed('In progress');
    assert.equal(nodeNamed('Workflow').item.description, 'supervised · paused');
    workspace.remove('.tackle/tasks/a.md');
    await eventually(() => assert.equal(nodeNamed('Workflow').item.description, 'supervised'));
  });

  it('acts on the text in the editor when a task is marked done', async () => {
    workspace.write({
      [CONFIG]: 'hooks:\n  post-task: {actions: [look]}\nactions:\n  look:\n    run: cp work seen\n',
      work: '',
    });
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(workspace.path('work')));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), 'Unsaved.'));
    await run('finishTask', await taskNamed('a'));
    await eventually(async () => assert.ok((await hooksOf(workspace)).includes('post-task')));
    assert.equal(workspace.read('seen'), 'Unsaved.');
  });

  it('completes the configuration, and shows its faults', async () => {
    workspace.write({ [CONFIG]: 'mode: sometimes\n' });
    const { uri } = await vscode.workspace.openTextDocument(workspace.path(CONFIG));
    await eventually(async () => {
      const { items } = await vscode.commands.executeCommand(
        'vscode.executeCompletionItemProvider',
        uri,
        new vscode.Position(0, 6),
      );
      assert.ok(items.some(({ label }) => label === 'semi-auto'));
      assert.match(vscode.languages.getDiagnostics(uri)[0].message, /mode must be one of/);
      assert.match(nodeNamed('Held up by the configuration').item.description, /hooks\.yaml:1/);
    });
  });
});
