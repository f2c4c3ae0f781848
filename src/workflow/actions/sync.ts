import { count } from '../../base/text';
import { STRUCTURE_FILE } from '../../base/layout';
import { writeStructure } from '../../context/structure';
import { statusInWords } from '../../tasks/task';
import { routine, type Action } from '../action';

/** Any change of tasks brings all their files and parents up to date, so this makes one that is empty. */
export const sync: Action = async ({ project, task: stale, change }) => {
  const board = await change(() => undefined);
  const task = board.find(stale?.id);
  const facts = task
    ? [
        `The task has ${count(task.files.length, 'file')}.`,
        ...board
          .ancestorsOf(task)
          .map((parent) => `Its ${parent.type} is ${statusInWords(board.statusOf(parent))}.`),
      ]
    : ['The tasks are up to date.'];
  const isNew = await writeStructure(project);
  return routine([...facts, `${STRUCTURE_FILE} ${isNew ? 'was updated' : 'is up to date'}.`].join(' '));
};
