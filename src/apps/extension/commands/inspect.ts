import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { SKILL_FILE } from '../../../analysis/inventory/candidates';
import { review, reviewAsText } from '../../../health/abilities/review';
import { groupOf, type Row } from '../../../health/rows/model';
import { Disk } from '../../../platform/disk';
import { grouped } from '../../../platform/grouped';
import { withUpperCaseDrive } from '../../../platform/paths';
import { oneLine } from '../../../platform/text';
import type { Services } from '../services';
import { withUnsaved } from '../unsaved';
import { withoutIcons } from './ask';
import { choiceOf, type Target } from './target';

const TITLE = 'What can this do';

/** The Explorer gives a URI. It need not be in the workspace, nor installed. */
export async function inspect(services: Services, target?: Target | vscode.Uri): Promise<void> {
  const { projects, reports } = services;
  const path = withUpperCaseDrive(pathIn(target) ?? (await ask(services)) ?? '');
  if (!path) return;
  const subject = basename(path) === SKILL_FILE ? dirname(path) : path;
  const folder = new Disk().isFolder(subject) ? subject : dirname(subject);
  const work = async (): Promise<string> => {
    const found = await review(withUnsaved(projects.contextAt(folder)), subject);
    return `${oneLine(subject)}\n\n${reviewAsText(found, folder)}\n`;
  };
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Inspecting…' }, () =>
    reports.showResult(TITLE, folder, work),
  );
  await projects.provenances.refresh();
}

function pathIn(target: Target | vscode.Uri | undefined): string | undefined {
  if (target instanceof vscode.Uri) return target.fsPath;
  return target?.row ? pathOf(target.row) : target?.rows?.[0]?.pluginRoot;
}

/** A hook stands for its plugin, and so does a row that tells of the plugin's new abilities. */
function pathOf({ kind, pluginRoot, provenance, location }: Row): string {
  return ((kind === 'hook' || provenance?.gained.length) && pluginRoot) || location.file;
}

async function ask({ projects }: Services): Promise<string | undefined> {
  const rows = projects.all
    .flatMap(({ health }) => health.rows)
    .filter(({ actions }) => actions.includes('inspect'));
  const plugins = grouped(rows, ({ pluginRoot }) => (pluginRoot ? [pluginRoot] : []));
  const picked = await vscode.window.showQuickPick(
    [
      {
        label: '$(folder-opened) Choose a folder…',
        description: 'such as one that is not installed yet',
        path: undefined,
      },
      ...projects.all.map(({ name, context }) => ({
        label: withoutIcons(name),
        description: 'all in this folder',
        path: context.project,
      })),
      ...[...plugins].flatMap(([path, [row]]) => (row ? { label: withoutIcons(groupOf(row)), path } : [])),
      ...rows.filter(({ kind }) => kind !== 'hook').map((row) => ({ ...choiceOf(row), path: pathOf(row) })),
    ],
    { placeHolder: 'Which skill, agent, plugin or folder?', matchOnDescription: true },
  );
  if (!picked || picked.path) return picked?.path;
  const chosen = await vscode.window.showOpenDialog({
    canSelectFolders: true,
    canSelectFiles: false,
    openLabel: 'Inspect',
  });
  return chosen?.[0]?.fsPath;
}
