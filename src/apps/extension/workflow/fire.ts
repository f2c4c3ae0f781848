import * as vscode from 'vscode';
import type { Transition } from '../../../packs/tasks/transitions';
import { fireInBackground } from '../../../packs/workflow/background';
import { eventsOf } from '../../../packs/workflow/event';
import { readHistory, type Run } from '../../../packs/workflow/history';
import { hasWorkflow } from '../../../packs/workflow/installed';
import { trustProject } from '../../../packs/workflow/trust';
import { Disk } from '../../../platform/disk';
import type { SetupContext } from '../../../setup/components/context';
import { showFindings } from './alerts';

/** Tests and audits can take minutes, so they run in another process, which outlasts the window. */
export async function fireFromEditor(
  context: SetupContext,
  transitions: readonly Transition[],
): Promise<void> {
  const { project, environment } = context;
  if (transitions.length === 0 || !hasWorkflow(context) || !vscode.workspace.isTrusted) return;
  trustProject(environment, project);
  const [events, since] = [eventsOf(transitions), new Date().toISOString()];
  const title = `Workflow: ${[...new Set(events.map(({ hook }) => hook))].join(', ')}`;
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () =>
    fireInBackground({ project, events }),
  );
  // A commit sets pre-commit off in its turn.
  const isOwn = ({ time, hook, task }: Run): boolean =>
    time >= since &&
    (hook === 'pre-commit' || events.some((event) => event.hook === hook && event.id === task?.id));
  showFindings(project, readHistory(project, new Disk()).filter(isOwn));
}
