import type { WorkingTree } from '../../../platform/git/working-tree';
import { Board } from '../board';
import { indexedTasks } from '../indexed';
import type { BadFile, Task } from '../task';

/** What takes long to load. A hook gets it only when a file must be parsed or written. */
export interface TaskFiles {
  readTaskFile(path: string): Task | BadFile;
  readPreferences(path: string): string[] | null;
  readNotes(path: string, length: number): string;
  /** Records the files of the tasks in progress, and follows those that have begun. */
  syncTasks(project: string, tree?: WorkingTree): Promise<Board | undefined>;
}

export function quickBoard(project: string, taskFiles: TaskFiles): Board {
  return new Board(indexedTasks(project, (path) => taskFiles.readTaskFile(path)));
}
