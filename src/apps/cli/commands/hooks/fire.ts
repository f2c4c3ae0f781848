import { json } from 'node:stream/consumers';
import type { Command } from 'commander';
import { currentEnvironment } from '../../../../platform/environment';
import type { Order } from '../../../../packs/workflow/background';
import { carryOut } from '../../../../packs/workflow/order';

/** Not for people: the editor and the hosts' hooks have workflow hooks run in a process of their own. */
export function fire(group: Command): void {
  group
    .command('fire', { hidden: true })
    .action(async () => carryOut((await json(process.stdin)) as Order, currentEnvironment()));
}
