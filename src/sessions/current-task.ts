// The task that each session started last, in a file so small that every tool call can afford to read it.
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../platform/state-folder';
import { asFields, asText } from '../platform/unknown';

interface TaskName {
  readonly id: string;
  readonly title: string;
}

/** By the session's key. The one under the empty key is no agent's, and counts for all that have none. */
export type CurrentTasks = Readonly<Record<string, TaskName>>;

export function currentTasks(project: string): Readonly<Record<string, unknown>> {
  return asFields(readStateJson(pathIn(project)));
}

export function currentTask(project: string, session: string): TaskName | undefined {
  const tasks = currentTasks(project);
  // 0.1.0 kept one task, at the top.
  const fields = asFields(tasks[session] ?? tasks[''] ?? tasks);
  const [id, title = ''] = [asText(fields.id), asText(fields.title)];
  return id ? { id, title } : undefined;
}

export function setCurrentTasks(project: string, tasks: CurrentTasks): void {
  if (Object.keys(tasks).length > 0) writeStateJson(project, pathIn(project), tasks);
  else removeStateFile(project, pathIn(project));
}

function pathIn(project: string): string {
  return statePath(project, 'current-task.json');
}
