// The task that was started last, in a file so small that every tool call can afford to read it.
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../../platform/state-folder';
import { asFields, asText } from '../../platform/unknown';
import type { Task } from './task';

type Named = Pick<Task, 'id' | 'title'>;

export function currentTask(project: string): Named | undefined {
  const fields = asFields(readStateJson(pathIn(project)));
  const [id, title = ''] = [asText(fields.id), asText(fields.title)];
  return id ? { id, title } : undefined;
}

export function setCurrentTask(project: string, task: Named | undefined): void {
  if (task) writeStateJson(project, pathIn(project), { id: task.id, title: task.title });
  else removeStateFile(project, pathIn(project));
}

function pathIn(project: string): string {
  return statePath(project, 'current-task.json');
}
