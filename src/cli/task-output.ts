import { TASKS_FOLDER } from '../base/layout';
import { withLineEnds } from '../base/text';
import { WorkingTree } from '../changes/working-tree';
import { Board } from '../tasks/board';
import { standingOf } from '../tasks/describe';
import { frontmatterOf } from '../tasks/frontmatter';
import { indexedTasks } from '../tasks/indexed';
import { readTaskFile, taskPath } from '../tasks/read';
import type { Task } from '../tasks/task';
import { unrecordedFiles } from '../tasks/tracking';
import { changeTasks, type Change } from '../tasks/transaction';
import { currentContext } from './context';
import { print, printError, printJson, table, type FormatOptions } from './output';

type Filters = Partial<Pick<Task, 'status' | 'priority' | 'type'>>;

export async function runTaskChange({ format }: FormatOptions, change: Change): Promise<void> {
  const { board, task } = await changeTasks(currentContext().project, change);
  if (!task) return;
  // Its story and epic may have changed with it.
  const parents = board.parentsOf(task).flatMap((parent) => [parent, ...board.parentsOf(parent)]);
  if (format === 'json') printJson({ id: task.id, tasks: [asJson(task, board)] });
  else print(asTable([...new Set([task, ...parents])], board));
}

export function listTasks({ format, status, priority, type }: FormatOptions & Filters): void {
  const board = boardOf(currentContext().project);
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
  const { project, disk } = currentContext();
  const board = boardOf(project);
  const task = board.get(id);
  const files = [
    ...task.files,
    ...(unrecordedFiles(project, board, new WorkingTree(project)).get(task) ?? []),
  ];
  const text = disk.readText(taskPath(project, task))?.text ?? '';
  const body = withLineEnds(text.slice(frontmatterOf(text)?.span.end).replace('---', '').trim(), '\n');
  if (format === 'json') return printJson({ tasks: [{ ...asJson(task, board), files, body }] });
  const parts = [
    `${asTable([task], board)}\n${TASKS_FOLDER}/${task.name}`,
    body,
    asTable(board.childrenOf(task), board),
    files.length > 0 && ['Files:', ...files].join('\n  '),
  ];
  print(parts.filter(Boolean).join('\n\n'));
}

function boardOf(project: string): Board {
  return new Board(indexedTasks(project, readTaskFile));
}

function asJson(task: Task, board: Board): object {
  const { name, ...fields } = task;
  return { ...fields, status: board.statusOf(task), path: `${TASKS_FOLDER}/${name}` };
}

function asTable(tasks: readonly Task[], board: Board): string {
  const rows = tasks.map((task) => {
    const standing = standingOf(task, board).join('; ');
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
