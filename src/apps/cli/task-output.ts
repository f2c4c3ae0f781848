import type { ProjectContext } from '../../hosts/host';
import { actorOf } from '../../packs/tasks/actor';
import type { Board } from '../../packs/tasks/board';
import { done, type Ending } from '../../packs/tasks/changes';
import { Claims, USER } from '../../packs/tasks/claims';
import { describeOwner, describeStatus } from '../../packs/tasks/describe';
import { formatDoubts, settle, withAnswers } from '../../packs/tasks/files/settle';
import { waitForLog } from '../../packs/tasks/files/writes';
import { tasksChangedElsewhere } from '../../packs/tasks/layout';
import { currentOrNext } from '../../packs/tasks/next';
import { bodyOf, currentBoard } from '../../packs/tasks/read';
import { firstOf } from '../../packs/tasks/session/wording';
import type { Task } from '../../packs/tasks/task';
import { changeTasks, type Changed, type TaskChange } from '../../packs/tasks/transaction';
import { commitChecks, followUp } from '../../packs/workflow/follow-up';
import { standingPause } from '../../packs/workflow/loop';
import { recoverKilled } from '../../packs/workflow/recovery';
import { TASKS_FOLDER } from '../../platform/layout';
import { count } from '../../platform/text';
import { currentContext } from './context';
import { EXIT, print, printError, printJson, table, type FormatOptions } from './output';
import { askInTerminal } from './task-questions';

/** An agent pays for each line that it reads. */
const MAX_ROWS = 30;

type Filters = Partial<Pick<Task, 'status' | 'priority' | 'type'>> & { readonly all?: boolean };

export async function runTaskChange({ format }: FormatOptions, change: TaskChange): Promise<void> {
  const context = await mendedContext();
  await report(context, format, await changeTasks(context.project, change, { actor: actorOf(context) }));
}

export async function finishTask(id: string, { format, ...ending }: FormatOptions & Ending): Promise<void> {
  const context = await mendedContext();
  const [{ project }, actor, checks] = [context, actorOf(context), commitChecks(context)];
  const canAsk = actor.owner === USER && format === 'text' && process.stdin.isTTY && process.stdout.isTTY;
  if (actor.owner !== USER) await waitForLog(project, actor.owner);
  const changed = await withAnswers(
    (answer) => changeTasks(project, done(id, { ...ending, ...answer, ...checks, canAsk }), { actor }),
    async (question) => (canAsk && (await askInTerminal(question))) || Promise.reject(question),
  );
  if (!changed) return;
  const doubts = new Claims(project).of(changed.task)?.outcome?.doubts ?? [];
  const unrecorded = doubts.filter(
    ({ path, needsAnswer }) => needsAnswer && !changed.task?.files.includes(path),
  );
  if (unrecorded.length > 0)
    printError(`Not recorded: ${formatDoubts(unrecorded)}. \`task done ${id} --include <path>\` adds one.`);
  await report(context, format, changed);
}

export async function deleteTask(change: TaskChange, { format }: FormatOptions): Promise<void> {
  const context = await mendedContext();
  const { task, transitions } = await changeTasks(context.project, change, { actor: actorOf(context) });
  const workflow = await followUp(context, transitions);
  if (workflow?.paused) process.exitCode = EXIT.failure;
  if (format === 'json') printJson({ id: task?.id, tasks: [], workflow });
  else print([`Deleted ${task?.id ?? ''}.`, workflow?.text].filter(Boolean).join('\n\n'));
}

export async function formatTasks({ format }: FormatOptions): Promise<void> {
  const context = await mendedContext();
  let tasks: Task[] = [];
  const busy = tasksChangedElsewhere(context.project);
  const { transitions } = await changeTasks(
    context.project,
    (draft) =>
      void (tasks = draft.board.tasks.filter(
        (task) => task.status !== 'done' && !busy.has(task.name) && draft.layOut(task),
      )),
    { actor: actorOf(context) },
  );
  const [workflow, view] = [await followUp(context, transitions), viewOf(context)];
  if (workflow?.paused) process.exitCode = EXIT.failure;
  if (format === 'json') printJson({ tasks: tasks.map((task) => asJson(task, view)), workflow });
  else print([`Formatted ${count(tasks.length, 'task')}.`, workflow?.text].filter(Boolean).join('\n\n'));
}

export async function showNextTask({ format }: FormatOptions): Promise<void> {
  const context = await mendedContext();
  const view = viewOf(context);
  const tasks = [currentOrNext(view.board, view.claims, actorOf(context)) ?? []].flat();
  const paused = standingPause(context.project, view.board);
  if (format === 'json') printJson({ tasks: tasks.map((task) => asJson(task, view)), paused });
  else print([asTable(tasks, view) || 'No task is free to start.', paused].filter(Boolean).join('\n\n'));
}

export async function listTasks({
  format,
  status,
  priority,
  type,
  all,
}: FormatOptions & Filters): Promise<void> {
  const view = viewOf(await mendedContext());
  const { board } = view;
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
  if (format === 'json') {
    printJson({ tasks: tasks.map((task) => asJson(task, view)), problems });
    return;
  }
  if (status === 'done') tasks.sort((a, b) => (b.completed ?? '').localeCompare(a.completed ?? ''));
  const wanted = tasks.filter((task) => status ?? board.statusOf(task) !== 'done');
  const shown = all ? tasks : wanted.slice(0, MAX_ROWS);
  const rest = [
    shown.length < wanted.length && `${wanted.length - shown.length} more`,
    !all && wanted.length < tasks.length && `${tasks.length - wanted.length} done`,
  ].filter(Boolean);
  const lines = [
    asTable(shown, view),
    rest.length > 0 && `Not shown: ${rest.join(' and ')}. --all lists them.`,
  ];
  print(lines.filter(Boolean).join('\n') || 'No tasks. `tackle task add <title>` adds one.');
}

export async function showTask(id: string, { format }: FormatOptions): Promise<void> {
  const context = await mendedContext();
  const view = viewOf(context);
  const { board, claims } = view;
  const task = board.get(id);
  const claim = claims.of(task);
  const now = claim?.status === 'in_progress' ? settle(claims, task, claim) : { claim, files: task.files };
  const doubts = now.claim?.outcome?.doubts.filter(({ needsAnswer }) => needsAnswer) ?? [];
  const [{ files }, body] = [now, bodyOf(context.project, task)];
  if (format === 'json') {
    printJson({ tasks: [{ ...asJson(task, view), files, doubts, body }] });
    return;
  }
  const parts = [
    `${asTable([task], view)}\n${TASKS_FOLDER}/${task.name}`,
    body,
    asTable(board.childrenOf(task), view),
    files.length > 0 && ['Files:', ...firstOf(files, MAX_ROWS, String)].join('\n  '),
    doubts.length > 0 && `In doubt: ${formatDoubts(doubts)}.`,
  ];
  print(parts.filter(Boolean).join('\n\n'));
}

async function mendedContext(): Promise<ProjectContext> {
  const context = currentContext();
  for (const words of await recoverKilled(context)) printError(words);
  return context;
}

async function report(context: ProjectContext, format: string, changed: Changed): Promise<void> {
  const workflow = await followUp(context, changed.transitions);
  // An action may have changed it again.
  const view = viewOf(context);
  const task = view.board.find(changed.task?.id) ?? changed.task;
  if (!task) return;
  if (workflow?.paused) process.exitCode = EXIT.failure;
  // Its story and epic may have changed with it.
  const rows = asTable([task, ...view.board.ancestorsOf(task)], view);
  if (format === 'json') printJson({ id: task.id, tasks: [asJson(task, view)], workflow });
  else print([rows, workflow?.text].filter(Boolean).join('\n\n'));
}

interface View {
  readonly board: Board;
  readonly claims: Claims;
}

function viewOf({ project }: ProjectContext): View {
  return { board: currentBoard(project), claims: new Claims(project) };
}

function asJson(task: Task, { board, claims }: View): object {
  const { name, ...fields } = task;
  const { owner, place } = claims.holderOf(task) ?? {};
  return { ...fields, status: board.statusOf(task), owner, worktree: place, path: `${TASKS_FOLDER}/${name}` };
}

function asTable(tasks: readonly Task[], { board, claims }: View): string {
  const rows = tasks.map((task) => {
    const standing = [describeOwner(task, claims) ?? [], describeStatus(task, board)].flat().join('; ');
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
