import {
  fileOf,
  findItem,
  snapshotOf,
  type HookIdentity,
  type Identity,
} from '../../analysis/inventory/identity';
import type { Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { inventoryAround } from '../../health/check/around';
import { Refusal } from '../../platform/errors';
import { projectRelative } from '../../platform/paths';
import type { SetupContext } from '../../setup/components/context';

/** A hook, skill or agent that the user has chosen, in a form that outlasts edits to its file. */
export interface TrackedItem {
  readonly name: string;
  readonly identity: Identity;
  readonly snapshot: readonly HookIdentity[];
}

/** Starts from the saved file, which is what the tree shows. */
export function track(context: SetupContext, name: string, identity: Identity): TrackedItem {
  const inventory = inventoryAround(context, identity.file);
  const file = inventory && fileOf(inventory, identity);
  return { name, identity, snapshot: file ? snapshotOf(file) : [] };
}

/** The item as `context` has it. It refuses rather than take another for it. */
export function resolveItem(
  context: SetupContext,
  { name, identity, snapshot }: TrackedItem,
): { inventory: Inventory; item: Item } {
  const inventory = inventoryAround(context, identity.file);
  const item = inventory && findItem(inventory, identity, snapshot);
  if (item) return { inventory, item };
  const file = projectRelative(context.project, identity.file);
  throw new Refusal(
    identity.hook
      ? `The hook ${name} is gone from ${file}, or Tackle cannot tell which one it is now. Choose it again.`
      : `${name} is no longer at ${file}.`,
  );
}
