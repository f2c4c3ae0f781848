import type * as vscode from 'vscode';
import { Disk } from '../../platform/disk';
import { addEditorNodeToPath, nodeOnPath } from '../../platform/editor-node';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';

/** Where there is no Node, gives the editor's own to its terminals, and to the agents that its extensions start. */
export function supplyNode(terminals: vscode.EnvironmentVariableCollection): void {
  const environment = currentEnvironment();
  // If the home folder cannot be written, the tree says that node is missing.
  const addition =
    nodeOnPath(environment, new Disk()) !== 'own' && attempt(() => addEditorNodeToPath(environment));
  if (!addition) return terminals.clear();
  terminals.description = "Lets Tackle's hooks and skills run on the editor's own Node.";
  // A login shell may set PATH anew.
  terminals.append('PATH', addition, { applyAtProcessCreation: true, applyAtShellIntegration: true });
}
