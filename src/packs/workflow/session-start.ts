// How a session found the project, for its summary. The file is pruned with the logs.
import { readStateJson, statePath, writeStateJson } from '../../platform/state-folder';
import { asFields } from '../../platform/unknown';
import { WorkingTree, type Snapshot } from '../../platform/git/working-tree';

export function noteStart(project: string, session: string): void {
  writeStateJson(project, pathOf(project, session), new WorkingTree(project).snapshot());
}

export function startOf(project: string, session: string): Snapshot | undefined {
  const snapshot = readStateJson(pathOf(project, session));
  return Array.isArray(asFields(snapshot).files) ? (snapshot as Snapshot) : undefined;
}

function pathOf(project: string, session: string): string {
  return statePath(project, 'sessions', `${session}.workflow.json`);
}
