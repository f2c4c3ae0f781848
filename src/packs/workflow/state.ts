import { readdirSync } from 'node:fs';
import { attempt } from '../../platform/errors';
import { isRedirected, statePath } from '../../platform/state-folder';

export function workflowPath(project: string, ...names: string[]): string {
  return statePath(project, 'workflow', ...names);
}

/** The files in a folder of the workflow's state, in order. One file for each thing spares its writers a lock. */
export function filesIn(project: string, folder: string, ending = '.json'): string[] {
  const names = attempt(() => readdirSync(workflowPath(project, folder))) ?? [];
  if (names.length === 0 || isRedirected(project, workflowPath(project, folder))) return [];
  return names
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => workflowPath(project, folder, name));
}
