import type { Board } from './board';
import type { Task } from './task';

export interface LinkFault {
  readonly field: 'story' | 'epic' | 'blockedBy';
  readonly message: string;
}

/** What is wrong with the tasks that this one names. Commands refuse these, and hand edits get a diagnostic. */
export function linkFaults(task: Task, board: Board): LinkFault[] {
  const parents = (['story', 'epic'] as const).flatMap((field) => {
    const message = parentFault(task, field, board);
    return message ? { field, message } : [];
  });
  const unknown = task.blockedBy.filter((id) => !board.find(id)).map((id) => `There is no task ${id}.`);
  return [...parents, ...unknown.map((message) => ({ field: 'blockedBy' as const, message }))];
}

/** The tasks of a story or epic wait for its blockers too, so one of those may close the cycle. */
export function cycleFault(task: Task, board: Board): string | undefined {
  let cycle = board.cycleThrough(task);
  for (const leaf of task.blockedBy.length > 0 || task.epic ? board.leavesOf(task) : [])
    cycle ??= board.cycleThrough(leaf);
  return (
    cycle && `These tasks would wait for each other in a cycle: ${cycle.map(({ id }) => id).join(' → ')}.`
  );
}

function parentFault(task: Task, field: 'story' | 'epic', board: Board): string | undefined {
  const id = task[field];
  if (id === undefined) return undefined;
  const parent = board.find(id);
  if (!parent) return `There is no task ${id}.`;
  if (parent.type !== field) return `${id} has the type ${parent.type}, not ${field}.`;
  return board.parentsOf(task).includes(parent)
    ? undefined
    : `A task of the type ${task.type} can have no ${field}.`;
}
