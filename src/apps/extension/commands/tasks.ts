import { join } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../../platform/errors';
import { CONFIG_FILE, TASKS_FOLDER } from '../../../platform/layout';
import * as changes from '../../../packs/tasks/changes';
import { taskPath } from '../../../packs/tasks/read';
import { PRIORITIES, formatStatus, TYPES, type Task } from '../../../packs/tasks/task';
import { changeTasks, type TaskChange } from '../../../packs/tasks/transaction';
import { hasWorkflow } from '../../../packs/workflow/installed';
import { reportingErrors, reveal } from '../notify';
import type { Project } from '../projects';
import type { Services } from '../services';
import { actionsOn } from '../tasks/view';
import { saveFiles } from '../unsaved';
import { fireFromEditor } from '../workflow/fire';
import { askChoice, askText, withoutIcons } from './ask';
import { projectFor, type Target } from './target';

type Command = (services: Services, target?: Target) => Promise<void>;

/** Asks for whatever the change needs. Nothing, if the user backs out. */
type Ask = (task: Task, project: Project) => TaskChange | undefined | Promise<TaskChange | undefined>;

const anyText = (): undefined => undefined;
const among = <T extends string>(values: readonly T[]): { label: T; value: T }[] =>
  values.map((value) => ({ label: value, value }));

export async function addTask(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target);
  const title = project && (await askText('Add Task', 'What is to be done?', changes.titleProblem));
  const type = title && (await askChoice('Add Task', 'Of which type?', among(TYPES)));
  const priority = type && (await askChoice('Add Task', 'How urgent?', among(PRIORITIES)));
  if (project && title && type && priority)
    await apply(services, project, changes.add(title, { type, priority }));
}

export async function showTask(services: Services, target?: Target): Promise<void> {
  const { project, task } = (await taskFor(services, target, 'showTask')) ?? {};
  if (project && task) await reveal({ file: taskPath(project.context.project, task), line: 1, column: 1 });
}

export const startTask = changing('startTask', ({ id }) => changes.start(id));

export const finishTask = changing('finishTask', async ({ id }, { context }) => {
  // The workflow tests, and may commit, what is on disk.
  if (hasWorkflow(context)) await saveFiles([context.project]);
  return changes.done(id);
});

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
    title: () => askText(title, 'What is the new title?', changes.titleProblem, task.title),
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

async function apply({ projects }: Services, { context }: Project, change: TaskChange): Promise<void> {
  // A change to one task may also rewrite its story, and sets the workflow off.
  await saveFiles([TASKS_FOLDER, CONFIG_FILE].map((path) => join(context.project, path)));
  const { transitions } = await vscode.window.withProgress({ location: { viewId: 'tackle.tasks' } }, () =>
    changeTasks(context.project, change),
  );
  projects.refresh();
  void reportingErrors(() => fireFromEditor(context, transitions));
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
