import { moveTo, scopesToMoveTo } from '../../../setup/authoring/move';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { withUnsaved } from '../unsaved';
import { askScope } from './ask';
import { itemFor, type Target } from './target';

export async function move(services: Services, target?: Target): Promise<void> {
  const chosen = await itemFor(services, target, 'move', 'Move which hook, skill or agent?');
  if (!chosen) return;
  const { context, tracked } = chosen;
  const shown = resolveItem(withUnsaved(context), tracked);
  const scope = await askScope(`Move ${tracked.name}`, scopesToMoveTo(shown.inventory, shown.item));
  if (!scope) return;
  await runFix(services, context, (current) => {
    const { inventory, item } = resolveItem(current, tracked);
    return moveTo(inventory, item, scope);
  });
}
