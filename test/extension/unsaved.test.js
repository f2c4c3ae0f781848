import assert from 'node:assert/strict';
import { SETTINGS } from '../support/installed.js';
import { eventually } from '../support/wait.js';
import { click, emptyWorkspace, nodeNamed, report, run, shown, vscode, workspace } from './workspace.js';

const hook = (command) => ({ matcher: 'Bash', hooks: [{ type: 'command', command }] });
const write = (...commands) => workspace.write({ [SETTINGS]: { hooks: { PreToolUse: commands.map(hook) } } });
const resultIs = (pattern) => eventually(() => assert.match(report('Hook result'), pattern));

/** Leaves the edit unsaved. */
async function replace(name, old, text) {
  const editor = await vscode.window.showTextDocument(vscode.Uri.file(workspace.path(name)));
  const { document } = editor;
  const start = await eventually(() => {
    assert.ok(document.isDirty || document.getText() === workspace.read(name));
    return document.getText().indexOf(old);
  });
  const range = new vscode.Range(document.positionAt(start), document.positionAt(start + old.length));
  await editor.edit((edit) => edit.replace(range, text));
  return document;
}

// `echo` is suspect here: what it prints before a call reaches no one.
describe('commands on a hook whose file is being edited', () => {
  beforeEach(emptyWorkspace);

  it('keep the id of its row when a namesake is added above', async () => {
    write('echo one');
    const { id } = (await shown('echo', 'suspect')).item;
    write('echo zero', 'echo one', 'date');
    await shown('date', 'healthy');
    assert.notEqual(nodeNamed('echo').item.id, id);
    write('date', 'echo one');
    await eventually(() => assert.equal(nodeNamed('echo').item.id, id));
  });

  it('follow it through edits to its command, matcher and timeout, and keep its payload', async () => {
    write('date', 'echo first');
    const node = await shown('echo', 'suspect');
    await replace(SETTINGS, 'first', 'second');
    await run('runHook', node);
    await resultIs(/second/);
    const { uri } = vscode.window.activeTextEditor.document;

    await replace(SETTINGS, 'second"', 'third", "timeout": 9');
    await click(uri, 'Run with this payload');
    await resultIs(/third/);
    workspace.write({ [SETTINGS]: workspace.read(SETTINGS).replaceAll('"Bash"', '"Edit"') });
    await click(uri, 'Run with this payload');
    await resultIs(/would not run this hook/);
    await run('runHook', await shown('echo', 'suspect'));
    assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, uri.fsPath);
  });

  it('do not take a hook that was added earlier for one that is removed later', async () => {
    write('echo mine');
    await run('runHook', await shown('echo', 'suspect'));
    const { uri } = vscode.window.activeTextEditor.document;
    write('echo mine', 'touch ran');
    await shown('touch', 'healthy');
    write('touch ran');
    await click(uri, 'Run with this payload');
    await resultIs(/^No result\. The hook echo is gone/);
    assert.equal(workspace.has('ran'), false);
  });

  it('neither write nor save when it is gone from the unsaved text', async () => {
    write('date', 'echo one');
    const [node, before] = [await shown('date', 'healthy'), workspace.read(SETTINGS)];
    const document = await replace(
      SETTINGS,
      before,
      JSON.stringify({ hooks: { PreToolUse: [hook('echo one')] } }),
    );
    for (const command of ['disable', 'runHook', 'move']) await run(command, node);
    assert.deepEqual([workspace.read(SETTINGS), document.isDirty], [before, true]);
  });

  it('explain it and open its script from the unsaved text, and save nothing', async () => {
    workspace.write({ 'old.sh': '', 'new.sh': '' });
    write('sh "$CLAUDE_PROJECT_DIR"/old.sh');
    const node = await shown('old.sh', 'healthy');
    const document = await replace(SETTINGS, 'old.sh', 'new.sh');
    await run('explain', node);
    await eventually(() => assert.match(report('What fires'), /new\.sh/));
    await run('openScript', node);
    assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, workspace.path('new.sh'));
    assert.ok(document.isDirty);
    await document.save();
  });
});
