import { TASKS_FOLDER } from '../../platform/layout';
import { WorkingTree } from '../../platform/git/working-tree';
import type { Board } from '../../packs/tasks/board';
import { describeStatus } from '../../packs/tasks/describe';
import { nextTask } from '../../packs/tasks/next';
import { bodyOf, currentBoard } from '../../packs/tasks/read';
import type { Task } from '../../packs/tasks/task';
import { tasksAtHand, unrecordedFiles } from '../../packs/tasks/tracking';
import { changeTasks, type TaskChange } from '../../packs/tasks/transaction';
import { followUp } from '../../packs/workflow/follow-up';
import { currentContext } from './context';
import { EXIT, print, printError, printJson, table, type FormatOptions } from './output';

type Filters = Partial<Pick<Task, 'status' | 'priority' | 'type'>>;

export async function runTaskChange({ format }: FormatOptions, change: TaskChange): Promise<void> {
  const context = currentContext();
  const { task: changed, transitions } = await changeTasks(context.project, change);
  const workflow = await followUp(context, transitions);
  // An action may have changed it again.
  const board = currentBoard(context.project);
  const task = board.find(changed?.id) ?? changed;
  if (!task) return;
  if (workflow?.paused) process.exitCode = EXIT.failure;
  // Its story and epic may have changed with it.
  const rows = asTable([task, ...board.ancestorsOf(task)], board);
  if (format === 'json') printJson({ id: task.id, tasks: [asJson(task, board)], workflow });
  else print([rows, workflow?.text].filter(Boolean).join('\n\n'));
}

export function showNextTask({ format }: FormatOptions): void {
  const { project } = currentContext();
  const board = currentBoard(project);
  const tasks = [tasksAtHand(project, board).at(-1) ?? nextTask(board) ?? []].flat();
  if (format === 'json') printJson({ tasks: tasks.map((task) => asJson(task, board)) });
  else print(asTable(tasks, board) || 'No task is free to start.');
}

export function listTasks({ format, status, priority, type }: FormatOptions & Filters): void {
  const board = currentBoard(currentContext().project);
  const tasks = board
    .sorted()
    .filter(
      (task) =>
        (!status || board.statusOf(task) === status) &&
        (!priority || task.priority === priority) &&
        (!type || task.type === type),
    );
  const problems = board.badFiles.map(({ name, message }) => ({ file: `${TASKS_FOLDER}/${name}`, message }));
  for (const { file, message } of problems) printError(`${file} is left out. ${message}`);
  if (format === 'json') printJson({ tasks: tasks.map((task) => asJson(task, board)), problems });
  else print(asTable(tasks, board) || 'No tasks. `tackle task add <title>` adds one.');
}

export function showTask(id: string, { format }: FormatOptions): void {
  const { project } = currentContext();
  const board = currentBoard(project);
  const task = board.get(id);
  const files = [
    ...task.files,
    ...(unrecordedFiles(project, board, new WorkingTree(project)).get(task) ?? []),
  ];
  const body = bodyOf(project, task);
  if (format === 'json') return printJson({ tasks: [{ ...asJson(task, board), files, body }] });
  const parts = [
    `${asTable([task], board)}\n${TASKS_FOLDER}/${task.name}`,
    body,
    asTable(board.childrenOf(task), board),
    files.length > 0 && ['Files:', ...files].join('\n  '),
  ];
  print(parts.filter(Boolean).join('\n\n'));
}

function asJson(task: Task, board: Board): object {
  const { name, ...fields } = task;
  return { ...fields, status: board.statusOf(task), path: `${TASKS_FOLDER}/${name}` };
}

function asTable(tasks: readonly Task[], board: Board): string {
  const rows = tasks.map((task) => {
    const standing = describeStatus(task, board).join('; ');
    return [
      task.id,
      board.statusOf(task),
      task.priority,
      task.type,
      standing ? `${task.title} (${standing})` : task.title,
    ];
  });
  return table(rows).join('\n');
}
