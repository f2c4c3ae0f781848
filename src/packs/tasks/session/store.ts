import { Board } from '../board';
import { Claims } from '../claims';
import { isOutOfDate } from '../current';
import { indexedTasks } from '../indexed';
import type { BadFile, Task } from '../task';

/** What takes long to load. A hook gets it only when a file must be parsed or written. */
export interface TaskFiles {
  readTaskFile(path: string): Task | BadFile;
  readPreferences(path: string): string[] | null;
  readNotes(path: string, length: number): string;
  /** Follows the tasks that have begun or ended without a command. */
  syncTasks(project: string): Promise<Board | undefined>;
}

export async function syncedBoard(
  project: string,
  taskFiles: TaskFiles,
  board = quickBoard(project, taskFiles),
): Promise<{ board: Board; claims: Claims }> {
  const claims = new Claims(project);
  if (!isOutOfDate(board, claims)) return { board, claims };
  return { board: (await taskFiles.syncTasks(project)) ?? board, claims: new Claims(project) };
}

export function quickBoard(project: string, taskFiles: TaskFiles): Board {
  return new Board(indexedTasks(project, (path) => taskFiles.readTaskFile(path)));
}
