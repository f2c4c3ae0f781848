import * as vscode from 'vscode';
import type { Remark } from '../../../analysis/status/remark';
import { fixesFor } from '../../../health/rows/fixes';
import { Refusal } from '../../../platform/errors';
import type { SetupContext } from '../../../setup/components/context';
import { reveal } from '../notify';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { withUnsaved } from '../unsaved';
import { withoutIcons } from './ask';
import { rowFor, type Target } from './target';

const MOVED = 'The file has changed since the tree read it. Save it, and choose the fix again.';

/** Shows the faulty text, and offers the fixes of a row or of one reason. */
export async function fix(services: Services, target?: Target): Promise<void> {
  const chosen = await reasonsFor(services, target);
  if (!chosen) return;
  const { context, remarks } = chosen;
  const items = remarks.flatMap((remark) =>
    fixesFor(withUnsaved(context), remark).map(({ title }) => ({
      label: withoutIcons(title),
      detail: withoutIcons(remark.message),
      title,
      remark,
    })),
  );
  const location = items[0]?.remark.location;
  if (!location) throw new Refusal(MOVED);
  await reveal(location);
  const pick = await vscode.window.showQuickPick(items, { placeHolder: 'Apply which fix?' });
  if (!pick) return;
  await runFix(services, context, (current) => {
    const same = fixesFor(current, pick.remark).find(({ title }) => title === pick.title);
    if (!same) throw new Refusal(MOVED);
    return same;
  });
}

async function reasonsFor(
  services: Services,
  target: Target | undefined,
): Promise<{ context: SetupContext; remarks: readonly Remark[] } | undefined> {
  if (target?.project && target.remark)
    return { context: services.projects.contextAt(target.project), remarks: [target.remark] };
  const chosen = await rowFor(services, target, 'fix', 'Fix which hook, skill or agent?');
  return chosen && { context: chosen.context, remarks: chosen.row.remarks };
}
