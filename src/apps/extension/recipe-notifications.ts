import { readFileSync, statSync } from 'node:fs';
import * as vscode from 'vscode';
import { attempt } from '../../platform/errors';
import { alertInterval } from '../../platform/poller';
import { isRedirected, statePath } from '../../platform/state-folder';
import { clip } from '../../platform/text';
import { notify } from './notify';
import type { Projects } from './projects';

const MAX_LENGTH = 300;

/** Shows what the recipe `notify` writes while this window is open. */
export function showRecipeNotifications(projects: Projects): { dispose(): void } {
  const opened = Date.now();
  const shown = new Map<string, number>();
  const poll = (): void => {
    for (const { name, context } of vscode.workspace.isTrusted ? projects.all : []) {
      const path = statePath(context.project, 'notification.txt');
      const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
      if (!stats?.isFile() || stats.mtimeMs <= (shown.get(path) ?? opened)) continue;
      shown.set(path, stats.mtimeMs);
      const text = !isRedirected(context.project, path) && attempt(() => readFileSync(path, 'utf8'));
      if (text) notify('info', `${name}: ${clip(text, MAX_LENGTH)}`);
    }
  };
  return projects.poller.subscribe(poll, alertInterval);
}
