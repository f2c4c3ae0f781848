import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import type { ProjectContext } from '../../../hosts/host';
import { isInside } from '../../../platform/paths';
import { EXPORTS } from '../../../sessions/activity/export';
import type { Session } from '../../../sessions/activity/step';
import { SessionReader } from '../../../sessions/steps/session-reader';
import { notify } from '../notify';
import { requireTrust } from '../run-plan';

const FORMATS = [
  {
    label: 'JSON',
    detail: 'The steps, for a script to read',
    format: 'json',
    ending: 'json',
  },
  { label: 'Trace', detail: 'Opens in Perfetto and chrome://tracing', format: 'trace', ending: 'trace.json' },
] as const;

export async function exportSession(shown: Session, context: ProjectContext): Promise<void> {
  const { project, host, session } = shown;
  requireTrust();
  const choice = await vscode.window.showQuickPick(FORMATS, { placeHolder: 'Export this session as' });
  if (!choice) return;
  // Not in the project, where the next commit would take it along.
  const { home } = context.environment;
  const folder = isInside(project, home) ? dirname(project) : home;
  const defaultUri = vscode.Uri.file(join(folder, `${host}-${session.slice(0, 8)}.${choice.ending}`));
  const target = await vscode.window.showSaveDialog({ defaultUri, saveLabel: 'Export' });
  if (!target) return;
  const content = EXPORTS[choice.format](new SessionReader(shown, context).readRecording());
  await vscode.workspace.fs.writeFile(target, Buffer.from(`${JSON.stringify(content, null, 2)}\n`));
  notify('info', `The session is in ${basename(target.path)}.`, {
    Open: () => vscode.commands.executeCommand('vscode.open', target),
  });
}
