import * as vscode from 'vscode';
import { runAsText, runHook as runWith } from '../../firing/run';
import { requireTrust } from '../run-plan';
import type { Services } from '../services';
import { itemOf, rowFor, type Target } from './target';

/** Runs a hook on its payload, and shows the two side by side. `reset` is set by the payload's own lens. */
export async function runHook(services: Services, target?: Target & { reset?: boolean }): Promise<void> {
  requireTrust();
  const chosen = await rowFor(services, target, 'runHook', 'Run which hook?');
  if (!chosen) return;
  const { inventory, item, context, row } = await itemOf(services, chosen);
  if (!item.hook) return;
  const payload = await services.payloads.open(
    inventory,
    item,
    { project: context.project, row },
    target?.reset,
  );
  if (target?.reset) return;

  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: 'Running the hook',
    cancellable: true,
  };
  const run = await vscode.window.withProgress(progress, (_, token) => {
    const stopper = new AbortController();
    token.onCancellationRequested(() => stopper.abort());
    return runWith(inventory, item, payload.getText(), stopper.signal);
  });
  await services.reports.show('Hook result', runAsText(run), inventory.project);
}
