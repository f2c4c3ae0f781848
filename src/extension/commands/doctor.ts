import * as vscode from 'vscode';
import { checksInWords } from '../../doctor/check';
import { diagnose } from '../../doctor/doctor';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { isInstalled, projectFor, type Target } from './target';

export async function doctor(services: Services, target?: Target): Promise<void> {
  requireTrust();
  const project = await projectFor(services, target, isInstalled);
  if (!project) return;
  const checks = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: "Firing a probe through Tackle's hooks…" },
    () => diagnose(project.context),
  );
  await services.reports.show(
    'Tackle Doctor',
    checksInWords(checks),
    project.context.project,
    vscode.ViewColumn.Active,
  );
}
