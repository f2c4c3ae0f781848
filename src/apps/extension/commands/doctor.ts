import * as vscode from 'vscode';
import { formatChecks } from '../../../health/doctor/check';
import { diagnose } from '../../../health/doctor/doctor';
import { inEditorWords } from '../equivalents';
import type { Services } from '../services';
import { saveAll } from '../unsaved';
import { isInstalled, projectFor, type Target } from './target';

export async function doctor(services: Services, target?: Target): Promise<void> {
  const project = await projectFor(services, target, isInstalled);
  if (!project) return;
  const examine = async (): Promise<string> => {
    await saveAll();
    services.projects.refresh();
    const checks = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Firing a probe through Tackle's hooks…" },
      () => diagnose(project.context),
    );
    return inEditorWords(formatChecks(checks));
  };
  await services.reports.showResult(
    'Tackle Doctor',
    project.context.project,
    examine,
    vscode.ViewColumn.Active,
  );
}
