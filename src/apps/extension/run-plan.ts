import * as vscode from 'vscode';
import { obstacleToComponents } from '../../health/rows/health';
import { describeLink, pathsOutside } from '../../platform/change-guards';
import { Refusal } from '../../platform/errors';
import { isInside, projectRelative } from '../../platform/paths';
import { applyPlan } from '../../setup/components/apply';
import type { SetupContext } from '../../setup/components/context';
import { actionOf, changesSomething, usersFirst, type Plan } from '../../setup/components/plan';
import { inEditorWords } from './equivalents';
import { confirms, notify, reveal } from './notify';
import type { Services } from './services';

const SHOW_CHANGES = 'Show Changes';

export interface Operation {
  readonly context: SetupContext;
  readonly plan: (context: SetupContext) => Plan;
  /** Names the button that carries it out. */
  readonly verb: string;
  /** If set, the user is asked this first. */
  readonly question?: string;
  /** What to say afterwards. */
  readonly done: string;
  readonly nextSteps?: Record<string, () => unknown>;
}

export async function runOperation(services: Services, operation: Operation): Promise<void> {
  requireTrust();
  const plan = freshPlan(services, operation);
  if (operation.question && plan.changes.length > 0) {
    const detail = [...listOf(operation.context, plan), ...plan.notes.map(inEditorWords)].join('\n');
    const answer = await vscode.window.showWarningMessage(
      operation.question,
      { modal: true, detail },
      operation.verb,
      SHOW_CHANGES,
    );
    if (answer === SHOW_CHANGES) return previewOperation(services, operation);
    if (answer === undefined) return;
  }
  await applyOperation(services, operation, plan);
}

/** The editor's dry run: shows every change as a diff, and offers to go ahead. */
export async function previewOperation(services: Services, operation: Operation): Promise<void> {
  const plan = freshPlan(services, operation);
  const remarks = [...plan.notes, ...plan.conflicts.map(({ message }) => message)];
  if (!changesSomething(plan)) {
    notify('info', ['Nothing to change.', ...remarks].join(' '));
    return;
  }
  const apply = (): Promise<void> => applyOperation(services, operation, plan);
  if (plan.placesRuntime) remarks.unshift("This also places Tackle's runtime in your home folder.");
  const message = ['Nothing is written yet.', ...(plan.summary?.slice(0, 1) ?? []), ...remarks].join(' ');
  const hasDiffs = plan.changes.length > 0;
  if (hasDiffs) await services.previews.offer(operation.verb, plan.changes, apply);
  notify('info', message, { [operation.verb]: hasDiffs ? () => services.previews.accept(apply) : apply });
}

/** Checked here because a command that a menu hides can still be called. */
export function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new Refusal('Tackle changes and runs nothing in Restricted Mode. Trust this workspace first.');
}

function freshPlan({ projects }: Services, { context, plan }: Operation): Plan {
  projects.refresh();
  return plan(context);
}

async function applyOperation(
  services: Services,
  { context, verb, done, nextSteps }: Operation,
  plan: Plan,
): Promise<void> {
  requireTrust();
  refuseUnsaved(context, plan);
  const outside = pathsOutside(context.project, plan.changes);
  if (!(await agreesTo(context.project, outside))) return;
  const [copy] = applyPlan(context, plan, { followLinks: outside.length > 0 });
  services.projects.refresh();

  for (const { file, template, message } of plan.conflicts) {
    await services.previews.compareWithShipped(file.path, template);
    notify('warning', message);
  }
  if (changesSomething(plan)) {
    const health = services.projects.at(context.project)?.health;
    const obstacle = health && obstacleToComponents(health);
    const result = obstacle ?? (plan.conflicts.length > 0 ? 'The rest is up to date.' : done);
    notify(obstacle ? 'warning' : 'info', [result, ...plan.notes].join(' '), {
      ...nextSteps,
      ...(copy && { 'Open Your Old Version': () => reveal({ file: copy }) }),
      ...(plan.changes.length > 0 && {
        [SHOW_CHANGES]: () => services.previews.showChanges(`Tackle: ${verb}`, plan.changes),
      }),
    });
  } else if (plan.conflicts.length === 0) {
    notify('info', ['Nothing to change.', ...plan.notes].join(' '));
  }
}

/** Saving afterwards would undo Tackle's change, and reverting would lose the user's. */
function refuseUnsaved({ project }: SetupContext, { changes }: Plan): void {
  const unsaved = vscode.workspace.textDocuments.find(
    ({ isDirty, uri }) => isDirty && changes.some(({ path }) => isInside(path, uri.fsPath)),
  );
  if (unsaved)
    throw new Refusal(`${projectRelative(project, unsaved.uri.fsPath)} has unsaved changes. Save it first.`);
}

export async function agreesTo(project: string, links: readonly string[]): Promise<boolean> {
  if (links.length === 0) return true;
  const detail = links.map((path) => describeLink(project, path)).join('\n');
  return confirms('A link leads out of the project. Write through it?', 'Write Through Link', detail);
}

function listOf({ project }: SetupContext, { changes }: Plan): string[] {
  return usersFirst(changes).map((change) => `${actionOf(change)} ${projectRelative(project, change.path)}`);
}
