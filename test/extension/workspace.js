// The folder that the extension host has open, and the health tree as it would be drawn.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

export const { vscode } = globalThis;
export const extension = vscode.extensions.getExtension('tackle.tackle-hooks');
export const workspace = Object.assign(new Sandbox(), {
  project: vscode.workspace.workspaceFolders[0].uri.fsPath,
  home: homedir(),
});
workspace.variables.HOME = workspace.home;

export const { tree, tasks } = await extension.activate();

export function nodes(view = tree, parent) {
  return view.getChildren(parent).flatMap((node) => [node, ...nodes(view, node)]);
}

export const nodeNamed = (label) => nodes().find(({ item }) => item.label === label);

/** Waits until the tree shows this row in this state, and returns its node. */
export function shown(label, state) {
  return eventually(() => {
    assert.equal(nodeNamed(label)?.item.description.split(' · ')[0], state);
    return nodeNamed(label);
  });
}

export const run = (command, ...args) => vscode.commands.executeCommand(`tackle.${command}`, ...args);
export const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;

export const ask = (provider, ...args) =>
  vscode.commands.executeCommand(`vscode.execute${provider}Provider`, ...args);
export const report = (title) =>
  vscode.workspace.textDocuments
    .find(({ uri }) => uri.scheme === 'tackle-report' && uri.path === title)
    .getText();

/** Clicks a code lens. */
export async function click(uri, title) {
  const { command } = await eventually(
    async () =>
      (await ask('CodeLens', uri)).find((lens) => lens.command?.title === title) ?? assert.fail(title),
  );
  await vscode.commands.executeCommand(command.command, ...command.arguments);
}

export async function emptyWorkspace() {
  await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  for (const name of readdirSync(workspace.project)) workspace.remove(name);
  if (workspace.has('~/.claude')) workspace.remove('~/.claude');
  await eventually(() => assert.deepEqual(nodes(), []));
}

/** Takes the default of each question until the command is done. */
export async function withDefaults(command) {
  const accept = () => vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem');
  const timer = setInterval(accept, 300);
  await command.finally(() => clearInterval(timer));
}

export async function install() {
  await withDefaults(run('install'));
  await run('installPreview');
}
