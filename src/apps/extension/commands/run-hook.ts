import type { HookItem } from '../../../analysis/inventory/item';
import type { Inventory } from '../../../analysis/inventory/model';
import { runAsText, runHook as runWith } from '../../../analysis/simulation/run';
import { Refusal } from '../../../platform/errors';
import type { SetupContext } from '../../../setup/components/context';
import { cancellably } from '../notify';
import type { Services } from '../services';
import { resolveItem, type TrackedItem } from '../tracked-item';
import { saveAll, withUnsaved } from '../unsaved';
import { itemFor, type ItemTarget, type Target } from './target';

/** A payload's own lenses give its path. */
type RunTarget = Target & { payload?: string; reset?: boolean };

/** Runs a hook on its payload, and shows the two side by side. */
export async function runHook(services: Services, target?: RunTarget): Promise<void> {
  const { payloads, reports } = services;
  const chosen = await hookFor(services, target);
  if (!chosen) return;
  const { context, tracked } = chosen;
  if (target?.payload && target.reset) {
    const { inventory, item } = currentHook(context, tracked);
    await payloads.open(target.payload, inventory, item, true);
    return;
  }
  await reports.showResult('Hook result', context.project, async () => {
    // Nothing is saved for a hook that is gone.
    currentHook(context, tracked);
    await saveAll();
    const { inventory, item } = currentHook(context, tracked);
    const payload = await payloads.open(
      target?.payload ?? payloads.pathFor(inventory, item),
      inventory,
      item,
    );
    return runAsText(
      await cancellably('Running the hook', (signal) => runWith(inventory, item, payload, signal)),
    );
  });
}

async function hookFor(services: Services, target?: RunTarget): Promise<ItemTarget | undefined> {
  const owner = target?.payload && services.payloads.ownerOf(target.payload);
  return owner
    ? { context: services.projects.contextAt(owner.project), tracked: owner }
    : itemFor(services, target, 'runHook', 'Run which hook?');
}

function currentHook(context: SetupContext, tracked: TrackedItem): { inventory: Inventory; item: HookItem } {
  const { inventory, item } = resolveItem(withUnsaved(context), tracked);
  if (!item.hook) throw new Refusal(`${tracked.name} is not a hook.`);
  if (item.hook.switchedOff) throw new Refusal(`The hook ${tracked.name} is disabled. Enable it first.`);
  return { inventory, item };
}
