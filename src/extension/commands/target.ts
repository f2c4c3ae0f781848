import * as vscode from 'vscode';
import { Refusal } from '../../base/errors';
import type { Context } from '../../components/context';
import { versionInWords, type Row } from '../../health/model';
import { ROW_ACTIONS, type RowAction } from '../health/actions';
import type { HealthNode } from '../health/node';
import type { Project } from '../projects';
import type { Services } from '../services';

/** What a command was run on. From the palette there is nothing, and the user is asked. */
export interface Target extends Partial<Pick<HealthNode, 'project' | 'row' | 'notice'>> {
  /** Set where a click may have been meant only to select. */
  readonly ask?: boolean;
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
): Promise<{ context: Context; row: Row } | undefined> {
  const project = await projectFor(services, target, isInstalled);
  const row = project && (target?.row ?? (await pickRow(project, action)));
  return row && { context: project.context, row };
}

async function pickRow({ health }: Project, action: RowAction): Promise<Row | undefined> {
  const items = health.rows
    .filter(ROW_ACTIONS[action])
    .map((row) => ({ label: row.name, description: `${row.state} ${versionInWords(row)}`, row }));
  if (items.length === 0) throw new Refusal(`There is no component to ${action}.`);
  return (
    await vscode.window.showQuickPick(items, { placeHolder: `Which component do you want to ${action}?` })
  )?.row;
}
