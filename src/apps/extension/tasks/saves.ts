import * as vscode from 'vscode';
import { noteSave } from '../../../packs/tasks/files/writes';
import { attempt } from '../../../platform/errors';
import { isInside, resolveSymlinks } from '../../../platform/paths';
import type { Projects } from '../projects';

/** The activity log knows what agents change. This is the user's side, so that a task's commit takes none of it. */
export function followSaves(projects: Projects): vscode.Disposable {
  return vscode.workspace.onDidSaveTextDocument(({ uri }) => {
    if (uri.scheme !== 'file' || !vscode.workspace.isTrusted) return;
    for (const { context, board } of projects.all) {
      const hasWork = board.tasks.some(({ started, status }) => started ?? status === 'in_progress');
      if (hasWork && isInside(context.project, uri.fsPath))
        attempt(() => noteSave(context.project, resolveSymlinks(uri.fsPath)));
    }
  });
}
