import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { LOCK, PRE_HOOK, release, SETTINGS, SKILL, succeeds } from '../support/installed.js';
import { eventually } from '../support/wait.js';
import {
  activeTab,
  emptyWorkspace,
  extension,
  install,
  run,
  shown,
  vscode,
  withDefaults,
  workspace,
} from './workspace.js';

/** That version was never released, so a merge finds its template only in the runtime that it places. */
async function installEarlier() {
  if (workspace.has('~/.tackle/runtime')) workspace.remove('~/.tackle/runtime');
  const earlier = release('0.0.1', {
    'hook-templates/pre-tool-use.cjs': (text) => text.replace(/.*/, '// The old line.'),
  });
  await succeeds(workspace.tackle('install', earlier));
}

describe('the commands', () => {
  beforeEach(emptyWorkspace);

  it('are all registered, and all in the manifest', async () => {
    const registered = (await vscode.commands.getCommands()).filter((id) => /^tackle\.\w+$/.test(id));
    assert.deepEqual(
      registered.sort(),
      extension.packageJSON.contributes.commands.map(({ command }) => command).sort(),
    );
  });

  it('preview an install, and write nothing', async () => {
    await withDefaults(run('preview'));
    await eventually(() => assert.match(activeTab().label, /Install \(preview\)/));
    assert.deepEqual(readdirSync(workspace.project), []);
  });

  it('restore what is missing', async () => {
    await install();
    workspace.remove(SKILL);
    await run('update', await shown('tackle-hooks', 'missing'));
    await shown('tackle-hooks', 'healthy');
  });

  it('merge an update into an edited file', async () => {
    await installEarlier();
    workspace.edit(PRE_HOOK, (text) => `${text}// Mine.\n`);
    assert.match((await shown('pre-tool-use', 'outdated')).item.description, /0\.0\.1 → /);
    await run('updateAll');
    await shown('pre-tool-use', 'modified');
    assert.match(workspace.read(PRE_HOOK), /^\/\/ Records[^]*Mine/);
  });

  it('leave a file in conflict as it is, and open it beside the shipped one', async () => {
    await installEarlier();
    workspace.edit(PRE_HOOK, (text) => text.replace('old', 'edited'));
    const mine = workspace.read(PRE_HOOK);
    await run('updateAll');
    const { original, modified } = await eventually(() => activeTab().input);
    assert.equal(workspace.read(PRE_HOOK), mine);
    assert.equal(modified.fsPath, workspace.path(PRE_HOOK));
    assert.match((await vscode.workspace.openTextDocument(original)).getText(), /^\/\/ Records/);
  });

  it('disable and enable, each offered where it applies', async () => {
    await install();
    for (const id of ['stop', 'tackle-hooks']) {
      await run('disable', await shown(id, 'healthy'));
      await run('updateAll');
      const node = await shown(id, 'disabled');
      assert.deepEqual(node.item.contextValue.match(/\w*able/g), ['enable']);
      await run('enable', node);
      await shown(id, 'healthy');
    }
  });

  it('do not write under unsaved changes', async () => {
    workspace.write({ [SETTINGS]: '{}' });
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(workspace.path(SETTINGS)));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 1), '"model": "opus"'));
    await install();
    assert.deepEqual([workspace.read(SETTINGS), workspace.has(LOCK)], ['{}', false]);
  });

  it('open one timeline for a project', async () => {
    await run('openTimeline');
    await run('openTimeline');
    await eventually(() =>
      assert.deepEqual(
        vscode.window.tabGroups.activeTabGroup.tabs.map(({ label }) => label),
        ['Timeline'],
      ),
    );
  });
});
