import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TASKS_FOLDER } from '../../platform/layout';
import { cachedReads } from './file-cache';
import { isTaskFile, type BadFile, type Task } from './task';

/** Every task file of a project. `read` is called only for those that have changed since the last time. */
export function indexedTasks(project: string, read: (path: string) => Task | BadFile): (Task | BadFile)[] {
  const folder = join(project, TASKS_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter(isTaskFile).sort() : [];
  return cachedReads({ project, cacheName: 'task-index' }, folder, names, read);
}
