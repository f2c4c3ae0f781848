import { Refusal } from '../../../platform/errors';
import { reveal } from '../notify';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { withUnsaved } from '../unsaved';
import { itemFor, type Target } from './target';

export async function openScript(services: Services, target?: Target): Promise<void> {
  const chosen = await itemFor(services, target, 'openScript', 'Open the script of which hook?');
  if (!chosen) return;
  const { context, tracked } = chosen;
  const file = target?.row?.component
    ? target.row.path
    : resolveItem(withUnsaved(context), tracked).item.hook?.script;
  if (!file) throw new Refusal(`The hook ${tracked.name} no longer runs a script.`);
  const fault = target?.row?.remarks.find(({ location }) => location?.file === file)?.location;
  await reveal(fault ?? { file });
}
