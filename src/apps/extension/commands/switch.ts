import { switchOff, switchOn } from '../../../setup/authoring/toggle';
import { planDisable, planEnable } from '../../../setup/components/toggle';
import { runFix } from '../run-fix';
import { runOperation } from '../run-plan';
import type { Services } from '../services';
import { resolveItem } from '../tracked-item';
import { itemOf, rowFor, type Target } from './target';

const WAYS = {
  enable: { verb: 'Enable', result: 'on', component: planEnable, other: switchOn },
  disable: { verb: 'Disable', result: 'off', component: planDisable, other: switchOff },
};

export const enable = (services: Services, target?: Target): Promise<void> =>
  flip('enable', services, target);
export const disable = (services: Services, target?: Target): Promise<void> =>
  flip('disable', services, target);

async function flip(action: keyof typeof WAYS, services: Services, target?: Target): Promise<void> {
  const { verb, result, component, other } = WAYS[action];
  const chosen = await rowFor(services, target, action, `${verb} which hook, skill or agent?`);
  if (!chosen) return;
  const { context, row } = chosen;
  if (row.component) {
    return runOperation(services, {
      context,
      plan: () => component(context, row.id),
      verb,
      done: `${row.id} is switched ${result}.`,
    });
  }
  const { tracked } = itemOf(chosen);
  await runFix(services, context, (current) => {
    const { inventory, item } = resolveItem(current, tracked);
    return other(inventory, item);
  });
}
