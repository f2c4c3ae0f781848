import { jsonValue } from '../../formats/json';
import { count } from '../../platform/text';
import { plainValue } from '../../formats/tree';
import { asFields } from '../../platform/unknown';
import { eventOf, type HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { failed, passed, type Check } from './check';
import { runAsHook } from './hook-shell';

export interface Probed {
  readonly item: HookItem;
  readonly name: string;
  /** What to do if no event gets through. */
  readonly fix: string;
}

/** Sends an event through each hook's command, one at a time, and sees whether it reaches the runtime. */
export async function probeCheck(inventory: Inventory, hooks: readonly Probed[]): Promise<Check> {
  const silent: Probed[] = [];
  for (const probed of hooks) {
    const { file, hook } = probed.item;
    const request = {
      event: eventOf(probed.item),
      handler: asFields(plainValue(hook.handler)),
      plugin: file.place.plugin,
    };
    const { stdout, exitCode } = await runAsHook(inventory, file.host, request);
    if (exitCode !== 0 || !asFields(jsonValue(stdout)).probed) silent.push(probed);
  }
  const [first] = silent;
  if (hooks.length === 0) return failed('probe', 'No command is wired.', 'Run `tackle update`.');
  if (!first)
    return passed('probe', `An event reached the runtime through each of ${count(hooks.length, 'command')}.`);
  const which =
    silent.length === hooks.length
      ? 'any command'
      : silent.map(({ name, item }) => `${name} on ${eventOf(item)}`).join(', ');
  return failed('probe', `No event got through ${which}.`, `Mend the other failures, or else ${first.fix}.`);
}
