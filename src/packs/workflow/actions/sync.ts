import { STRUCTURE_FILE } from '../../../platform/layout';
import { count } from '../../../platform/text';
import { TRACKED, writeStructure } from '../../context/structure';
import { formatStatus } from '../../tasks/task';
import { routine, type Action } from '../action';

const STRUCTURE = {
  written: `${STRUCTURE_FILE} was updated.`,
  unchanged: `${STRUCTURE_FILE} is up to date.`,
  tracked: TRACKED,
};

/** Any change of tasks brings all their claims and parents up to date, so this makes one that is empty. */
export const sync: Action = async ({ project, task: stale, change }) => {
  const board = await change(() => undefined);
  const task = board.find(stale?.id);
  const facts = task
    ? [
        `The task has ${count(task.files.length, 'file')}.`,
        ...board
          .ancestorsOf(task)
          .map((parent) => `Its ${parent.type} is ${formatStatus(board.statusOf(parent))}.`),
      ]
    : ['The tasks are up to date.'];
  return routine([...facts, STRUCTURE[await writeStructure(project)]].join(' '));
};
