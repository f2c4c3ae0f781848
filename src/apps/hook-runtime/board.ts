import type { Envelope } from '../../hosts/envelope';
import type { Board } from '../../packs/tasks/board';
import { quickBoard } from '../../packs/tasks/session/store';
import { shared, type Group } from './group';
import * as taskFiles from './task-store';

/** The scripts of one event read the tasks once between them. */
export function boardOf({ projectPath }: Envelope): Board {
  const holder: Pick<Group, 'board'> = shared.tackleGroup ?? {};
  return (holder.board ??= quickBoard(projectPath, taskFiles));
}
