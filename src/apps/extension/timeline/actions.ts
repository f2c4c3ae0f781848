import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { EXPORTS } from '../../../sessions/activity/export';
import { SessionReader } from '../../../sessions/steps/session-reader';
import type { ProjectContext } from '../../../hosts/host';
import type { Session } from '../../../sessions/activity/step';
import { Refusal } from '../../../platform/errors';
import { leavesProject } from '../../../platform/paths';
import { notify } from '../notify';
import { requireTrust } from '../run-plan';

const FORMATS = [
  {
    label: 'JSON',
    detail: 'The steps, as `tackle activity --format json` prints them',
    format: 'json',
    ending: 'json',
  },
  { label: 'Trace', detail: 'Opens in Perfetto and chrome://tracing', format: 'trace', ending: 'trace.json' },
] as const;

/** A log may come with a clone, so it cannot lead to a file outside its worktree. */
export async function openFile(
  { project }: Session,
  file: string,
  panel: vscode.WebviewPanel,
): Promise<void> {
  const path = resolve(project, file);
  if (leavesProject(project, path)) throw new Refusal(`${file} is outside the project.`);
  if (!existsSync(path)) throw new Refusal(`${file} is not there any more.`);
  // `Beside` goes by the active group, which need not be the timeline's.
  const column = panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path), column);
}

export async function exportSession(shown: Session, context: ProjectContext): Promise<void> {
  const { project, host, session } = shown;
  requireTrust();
  const choice = await vscode.window.showQuickPick(FORMATS, { placeHolder: 'Export this session as' });
  if (!choice) return;
  const defaultUri = vscode.Uri.file(join(project, `${host}-${session.slice(0, 8)}.${choice.ending}`));
  const target = await vscode.window.showSaveDialog({ defaultUri, saveLabel: 'Export' });
  if (!target) return;
  const content = EXPORTS[choice.format](new SessionReader(shown, context).readRecording());
  await vscode.workspace.fs.writeFile(target, Buffer.from(`${JSON.stringify(content, null, 2)}\n`));
  notify('info', `The session is in ${basename(target.path)}.`, {
    Open: () => vscode.commands.executeCommand('vscode.open', target),
  });
}
