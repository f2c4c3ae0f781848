import * as vscode from 'vscode';
import { placeRuntime, runtimeState } from '../../setup/components/runtime';
import { reportingErrors } from './notify';
import type { Projects } from './projects';

/** Makes a teammate's clone work: its hooks are committed, but the runtime that they load is not. */
export function supplyRuntime(projects: Projects): vscode.Disposable {
  let isSupplied = false;
  const supply = (): void => {
    const context = projects.all.find(({ health }) => health.isInstalled)?.context;
    if (isSupplied || !context || !vscode.workspace.isTrusted) return;
    // Only once, so that two windows of different builds never take turns. From then on the tree offers it.
    isSupplied = true;
    void reportingErrors(() => {
      if (runtimeState(context) !== 'current') placeRuntime(context);
      projects.refresh();
    });
  };
  return vscode.Disposable.from(
    projects.onDidChange(supply),
    vscode.workspace.onDidGrantWorkspaceTrust(supply),
  );
}
