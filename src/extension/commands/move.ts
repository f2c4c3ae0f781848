import { moveTo, scopesToMoveTo } from '../../authoring/move';
import { runFix } from '../run-fix';
import type { Services } from '../services';
import { askScope } from './ask';
import { itemOf, rowFor, type Target } from './target';

export async function move(services: Services, target?: Target): Promise<void> {
  const chosen = await rowFor(services, target, 'move', 'Move which hook, skill or agent?');
  if (!chosen) return;
  const { context, inventory, item } = await itemOf(services, chosen);
  const scope = await askScope(`Move ${chosen.row.name}`, scopesToMoveTo(inventory, item));
  if (scope) await runFix(services, context, moveTo(inventory, item, scope));
}
