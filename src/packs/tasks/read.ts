import { join } from 'node:path';
import type { ProjectContext } from '../../hosts/host';
import { Disk, perContent } from '../../platform/disk';
import { TASKS_FOLDER } from '../../platform/layout';
import { withLineEnds } from '../../platform/text';
import { Board } from './board';
import { frontmatterOf } from './frontmatter';
import { indexedTasks } from './indexed';
import { parseTask } from './parse';
import { isTaskFile, type BadFile, type Task } from './task';

const taskOf = perContent(parseTask);

export function taskPath(project: string, { name }: { name: string }): string {
  return join(project, TASKS_FOLDER, name);
}

/** For the editor and the checks, which follow the disk and write nothing. Hooks and commands go by the index. */
export function readBoard({ project, disk }: Pick<ProjectContext, 'project' | 'disk'>): Board {
  const names = disk.list(join(project, TASKS_FOLDER)).filter(isTaskFile);
  const files = names.flatMap((name) => disk.read(taskPath(project, { name })) ?? []);
  return new Board(files.map((file) => ('text' in file ? taskOf(file) : parseTask(file))));
}

export function readTaskFile(path: string): Task | BadFile {
  return parseTask(new Disk().read(path) ?? { path, problem: 'is gone' });
}

/** The tasks as they are now, by the index. */
export function currentBoard(project: string): Board {
  return new Board(indexedTasks(project, readTaskFile));
}

/** What stands below a task's fields. */
export function bodyOf(project: string, task: Task): string {
  const text = new Disk().readText(taskPath(project, task))?.text ?? '';
  return withLineEnds(text.slice(frontmatterOf(text)?.span.end).replace('---', '').trim(), '\n');
}
