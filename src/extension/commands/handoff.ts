import { basename } from 'node:path';
import * as vscode from 'vscode';
import { Refusal } from '../../base/errors';
import { projectRelative } from '../../base/paths';
import { findProgram } from '../../base/programs';
import type { Context } from '../../components/context';
import { requireHandoff, type StoredHandoff } from '../../handoff/store';
import { catchUpHandoff } from '../../handoff/write';
import { HOSTS } from '../../hosts';
import { PROGRAMS } from '../../hosts/programs';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { askChoice } from './ask';
import { isInstalled, projectFor, type Target } from './target';

export async function showHandoff(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (project) await vscode.window.showTextDocument(vscode.Uri.file(currentHandoff(project.context).path));
}

export async function continueIn(services: Services, target?: Target): Promise<void> {
  requireTrust();
  const context = (await projectFor(services, target, isInstalled))?.context;
  if (!context) return;
  const handoff = currentHandoff(context);
  const choices = Object.values(HOSTS).flatMap((host) => {
    const program = findProgram(host.id, context.environment, context.disk);
    const isSource = basename(handoff.path).startsWith(`${host.id}-`);
    return program
      ? { label: host.title, description: isSource ? 'wrote this handoff' : '', value: { host, program } }
      : [];
  });
  if (choices.length === 0) throw new Refusal('None of claude, codex and gemini is on PATH.');
  choices.sort((a, b) => a.description.length - b.description.length);
  const chosen = await askChoice('Continue in…', 'Which host should take over?', choices);
  if (!chosen) return;
  const { host, program } = chosen;
  // The host is the terminal's own program, so no shell reads the handoff.
  const shellArgs = PROGRAMS[host.id].opening(promptFor(context, handoff, program));
  vscode.window
    .createTerminal({
      name: host.title,
      cwd: context.project,
      shellPath: program,
      shellArgs,
      isTransient: true,
    })
    .show();
}

function promptFor({ project }: Context, { path, text }: StoredHandoff, program: string): string {
  const request = 'Go on with the work of another session. First check how far it got.';
  // Except for a batch file, whose arguments cmd.exe reads.
  return /\.(cmd|bat)$/i.test(program)
    ? `${request} Its handoff is ${projectRelative(project, path)}`
    : `${request}\n\n${text}`;
}

function currentHandoff({ project }: Context): StoredHandoff {
  if (vscode.workspace.isTrusted) catchUpHandoff(project);
  return requireHandoff(project);
}
