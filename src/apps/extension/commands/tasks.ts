import { join } from 'node:path';
import * as vscode from 'vscode';
import * as changes from '../../../packs/tasks/changes';
import type { TaskDraft } from '../../../packs/tasks/draft';
import { withAnswers } from '../../../packs/tasks/files/settle';
import { taskPath } from '../../../packs/tasks/read';
import { PRIORITIES, formatStatus, TYPES, type Task } from '../../../packs/tasks/task';
import { changeTasks } from '../../../packs/tasks/transaction';
import { commitChecks } from '../../../packs/workflow/follow-up';
import { hasWorkflow } from '../../../packs/workflow/installed';
import { recoverKilled } from '../../../packs/workflow/recovery';
import { Refusal } from '../../../platform/errors';
import { CONFIG_FILE, TASKS_FOLDER } from '../../../platform/layout';
import { confirms, notify, reportingErrors, reveal } from '../notify';
import type { Project } from '../projects';
import type { Services } from '../services';
import { askInEditor, type EditorAnswer } from '../tasks/questions';
import { actionsOn } from '../tasks/view';
import { saveFiles } from '../unsaved';
import { fireFromEditor } from '../workflow/fire';
import { askChoice, askText, withoutIcons } from './ask';
import { projectFor, type Target } from './target';

type Command = (services: Services, target?: Target) => Promise<void>;

/** Asks for whatever the change needs. Nothing, if the user backs out. */
type Ask = (task: Task, project: Project) => Change | undefined | Promise<Change | undefined>;

/** It is run again with the answer to each question that it raises. */
type Change = (draft: TaskDraft, answer: EditorAnswer) => Task | undefined;

const anyText = (): undefined => undefined;
const among = <T extends string>(values: readonly T[]): { label: T; value: T }[] =>
  values.map((value) => ({ label: value, value }));

export async function addTask(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  // The button in the view's title passes the selected line too, so only the line's own command sets a parent.
  const change = project && (await askNewTask('Add Task'));
  if (project && change) await apply(services, project, change);
}

export const addChildTask = changing('addChildTask', (parent) =>
  askNewTask(`Add to ${parent.title}`, parent),
);

async function askNewTask(heading: string, parent?: Task): Promise<Change | undefined> {
  const types = TYPES.filter((type) => !parent || (type !== 'epic' && type !== parent.type));
  const title = await askText(heading, 'What is to be done?', changes.titleProblem);
  const type = title && (await askChoice(heading, 'Of which type?', among(types)));
  const priority = type && (await askChoice(heading, 'How urgent?', among(PRIORITIES)));
  if (!title || !type || !priority) return undefined;
  return changes.add(title, { type, priority, ...(parent && { [parent.type]: parent.id }) });
}

export async function showTask(services: Services, target?: Target): Promise<void> {
  const { project, task } = (await taskFor(services, target, 'showTask')) ?? {};
  if (project && task) await reveal({ file: taskPath(project.context.project, task) });
}

const starting: Ask =
  ({ id }) =>
  (draft, answer) =>
    changes.start(id, answer)(draft);

export const startTask = changing('startTask', starting);

export const takeOverTask = changing('takeOverTask', starting);

export const finishTask = changing('finishTask', (task, project) => finishing(task, project));

export const finishTaskWithNotes = changing('finishTask', async (task, project) => {
  const notes = await askText('Mark Task Done', 'What came of it?', anyText);
  return notes === undefined ? undefined : finishing(task, project, notes);
});

async function finishing({ id }: Task, { context }: Project, notes?: string): Promise<Change> {
  // The workflow tests, and may commit, what is on disk.
  if (hasWorkflow(context)) await saveFiles([context.project]);
  const checks = commitChecks(context);
  return (draft, answer) => changes.done(id, { ...answer, ...checks, notes, canAsk: true })(draft);
}

export const deleteTask = changing('deleteTask', async ({ id, title }) =>
  (await confirms(`Delete the task "${title}", with its file?`, 'Delete')) ? changes.remove(id) : undefined,
);

/** It undoes one Block Task: first the one with a reason, and then a dependency that the user picks. */
export const unblockTask = changing('unblockTask', async (task, { board }) => {
  if (task.status === 'blocked') return changes.clearReason(task.id);
  const choices = board.awaitedIdsOf(task).map((id) => ({
    label: withoutIcons(board.find(id)?.title ?? id),
    description: id,
    value: id,
  }));
  const id = await askChoice('Unblock Task', 'Which task should it no longer wait for?', choices);
  return id === undefined ? undefined : changes.unblock(task.id, [id]);
});

export const failTask = changing('failTask', async ({ id }) => {
  const reason = await askText('Fail Task', 'What went wrong?', anyText);
  return reason === undefined ? undefined : changes.fail(id, reason);
});

export const blockTask = changing('blockTask', async (task, project) => {
  const others = project.board
    .sorted()
    .filter((other) => other.id !== task.id && project.board.statusOf(other) !== 'done');
  const by = await askChoice<Task | 'other'>('Block Task', 'What does it wait for?', [
    { label: 'Something else…', value: 'other' },
    ...choicesOf(others, project),
  ]);
  if (by !== 'other') return by && changes.block(task.id, { by: [by.id] });
  const reason = await askText('Block Task', 'Why is it blocked?', anyText);
  return reason === undefined ? undefined : changes.block(task.id, { reason });
});

export const updateTask = changing('updateTask', async (task, project) => {
  const title = 'Update Task';
  const parent = async (type: 'story' | 'epic'): Promise<string | undefined> => {
    const parents = choicesOf(
      project.board.sorted().filter((each) => each.type === type),
      project,
    ).map((each) => ({ ...each, value: each.value.id }));
    return askChoice(title, `In which ${type}?`, [...parents, { label: 'None', value: changes.NO_PARENT }]);
  };
  const questions = {
    title: () => askText(title, 'What is the new title?', changes.titleProblem, undefined, task.title),
    type: () => askChoice(title, 'Of which type?', among(TYPES)),
    priority: () => askChoice(title, 'How urgent?', among(PRIORITIES)),
    story: () => parent('story'),
    epic: () => parent('epic'),
    notes: () => askText(title, 'What should be noted?', anyText),
  };
  const field = await askChoice(
    title,
    'What should change?',
    among(Object.keys(questions) as (keyof typeof questions)[]),
  );
  const value = field && (await questions[field]());
  return field && value ? changes.update(task.id, { [field]: value }) : undefined;
});

function changing(action: string, ask: Ask): Command {
  return async (services, target) => {
    const { project, task } = (await taskFor(services, target, action)) ?? {};
    const change = project && task && (await ask(task, project));
    if (project && change) await apply(services, project, change);
  };
}

async function apply({ projects }: Services, { context }: Project, change: Change): Promise<void> {
  // A change to one task may also rewrite its story, and sets the workflow off.
  await saveFiles([TASKS_FOLDER, CONFIG_FILE].map((path) => join(context.project, path)));
  for (const words of await recoverKilled(context)) notify('warning', words);
  const changed = await withAnswers(
    async (answer) =>
      vscode.window.withProgress({ location: { viewId: 'tackle.tasks' } }, () =>
        changeTasks(context.project, (draft) => change(draft, answer)),
      ),
    askInEditor,
  );
  projects.refresh();
  if (changed) void reportingErrors(() => fireFromEditor(context, changed.transitions));
}

async function taskFor(
  services: Services,
  target: Target | undefined,
  action: string,
): Promise<{ project: Project; task: Task } | undefined> {
  const project = await projectFor(services, target, ({ board }) => board.tasks.length > 0);
  if (!project) return undefined;
  if (target?.task) return { project, task: project.board.get(target.task.id) };
  const fitting = project.board.sorted().filter((task) => actionsOn(task, project.board).includes(action));
  if (fitting.length === 0) throw new Refusal('No task can take that command now.');
  const task = await askChoice('Tasks', 'Which task?', choicesOf(fitting, project));
  return task && { project, task };
}

function choicesOf(tasks: readonly Task[], { board }: Project): (vscode.QuickPickItem & { value: Task })[] {
  return tasks.map((task) => ({
    label: withoutIcons(task.title),
    description: `${task.id} · ${formatStatus(board.statusOf(task))}`,
    value: task,
  }));
}
