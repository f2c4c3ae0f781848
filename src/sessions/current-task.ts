// The task that was started last, in a file so small that every tool call can afford to read it.
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../platform/state-folder';
import { asFields, asText } from '../platform/unknown';

interface TaskName {
  readonly id: string;
  readonly title: string;
}

export function currentTask(project: string): TaskName | undefined {
  const fields = asFields(readStateJson(pathIn(project)));
  const [id, title = ''] = [asText(fields.id), asText(fields.title)];
  return id ? { id, title } : undefined;
}

export function setCurrentTask(project: string, task: TaskName | undefined): void {
  if (task) writeStateJson(project, pathIn(project), { id: task.id, title: task.title });
  else removeStateFile(project, pathIn(project));
}

function pathIn(project: string): string {
  return statePath(project, 'current-task.json');
}
