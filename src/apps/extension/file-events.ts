import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { HOSTS } from '../../hosts';
import type { ProjectContext } from '../../hosts/host';
import { withUpperCaseDrive } from '../../platform/paths';
import type { DiskWatcher } from '../../platform/watch';

/** Passes on what the editor's file watchers see. Polling alone takes seconds to get round thousands of files. */
export class FileEvents implements vscode.Disposable {
  private readonly inWorkspace = this.watch('**');
  private readonly inHome = new Map<string, vscode.Disposable>();
  private readonly paths = new Set<string>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly watcher: DiskWatcher) {}

  /** The user's own settings, skills and agents lie outside the workspace. */
  followUser(context: ProjectContext): void {
    const places = Object.values(HOSTS).flatMap((host) => host.survey(context).places);
    for (const { scope, path } of places) {
      if (scope !== 'user' || this.inHome.has(path) || !context.disk.stat(path)) continue;
      const [base, glob] = context.disk.isFolder(path) ? [path, '**'] : [dirname(path), basename(path)];
      this.inHome.set(path, this.watch(new vscode.RelativePattern(vscode.Uri.file(base), glob)));
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.inWorkspace, ...this.inHome.values()).dispose();
  }

  private watch(pattern: vscode.GlobPattern): vscode.Disposable {
    const files = vscode.workspace.createFileSystemWatcher(pattern);
    for (const on of [files.onDidCreate, files.onDidChange, files.onDidDelete]) on((uri) => this.note(uri));
    return files;
  }

  /** Events come in bursts. A window without the focus catches up when it gets it back. */
  private note({ fsPath }: vscode.Uri): void {
    if (!vscode.window.state.focused) return;
    this.paths.add(withUpperCaseDrive(fsPath));
    this.timer ??= setTimeout(() => {
      const paths = [...this.paths];
      this.paths.clear();
      this.timer = undefined;
      this.watcher.refreshAround(paths);
    });
  }
}
