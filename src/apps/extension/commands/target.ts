import * as vscode from 'vscode';
import {
  formatHosts,
  formatRowVersion,
  formatState,
  type Row,
  type RowAction,
} from '../../../health/rows/model';
import { Refusal } from '../../../platform/errors';
import type { SetupContext } from '../../../setup/components/context';
import type { HealthNode } from '../health/node';
import type { Project } from '../projects';
import type { Services } from '../services';
import type { TaskNode } from '../tasks/view';
import { track, type TrackedItem } from '../tracked-item';
import { withoutIcons } from './ask';

/** What a command was run on: a line of the tree, or a code lens. From the palette there is none, and the user is asked. */
export type Target = Partial<
  Pick<HealthNode, 'project' | 'row' | 'rows' | 'notice' | 'remark'> & Pick<TaskNode, 'task'>
>;

export interface RowTarget {
  readonly context: SetupContext;
  readonly row: Row;
}

export interface ItemTarget {
  readonly context: SetupContext;
  readonly tracked: TrackedItem;
}

export async function projectFor(
  { projects }: Services,
  target: Target | undefined,
  isSuited?: (project: Project) => boolean,
): Promise<Project | undefined> {
  return projects.at(target?.project ?? '') ?? projects.choose(isSuited);
}

export function isInstalled({ health }: Project): boolean {
  return health.isInstalled;
}

export async function rowFor(
  services: Services,
  target: Target | undefined,
  action: RowAction,
  question: string,
): Promise<RowTarget | undefined> {
  if (target?.project && target.row)
    return { context: services.projects.contextAt(target.project), row: target.row };
  const rowsOf = ({ health }: Project): Row[] =>
    health.rows.filter(({ actions }) => actions.includes(action));
  const project = await projectFor(services, target, (each) => rowsOf(each).length > 0);
  if (!project) return undefined;
  if (rowsOf(project).length === 0) throw new Refusal('Nothing in this project can take that command now.');
  const row = (
    await vscode.window.showQuickPick(rowsOf(project).map(choiceOf), {
      placeHolder: question,
      matchOnDescription: true,
    })
  )?.row;
  return row && { context: project.context, row };
}

export function choiceOf(row: Row): vscode.QuickPickItem & { row: Row } {
  const facts = [row.kind, formatState(row), formatRowVersion(row), formatHosts(row), ...row.events].filter(
    Boolean,
  );
  return { label: withoutIcons(row.name), description: withoutIcons(facts.join(' · ')), row };
}

/** Like `rowFor`, for a command that acts on the hook, skill or agent behind the row. */
export async function itemFor(...args: Parameters<typeof rowFor>): Promise<ItemTarget | undefined> {
  const chosen = await rowFor(...args);
  return chosen && itemOf(chosen);
}

export function itemOf({ context, row: { name, identity } }: RowTarget): ItemTarget {
  if (!identity) throw new Refusal(`No host reads ${name} now.`);
  return { context, tracked: track(context, name, identity) };
}
