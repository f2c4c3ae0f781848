// Several hosts may read one file. Each has its own reading of it and its own verdict, and lists show it once.
import { grouped } from '../../platform/grouped';
import { hookItemsIn, itemsIn, type HookItem, type Item } from './item';
import type { Inventory, InventoryFile } from './model';

const filesByKey = new WeakMap<Inventory, Map<string, InventoryFile[]>>();
const hooksByOffset = new WeakMap<InventoryFile, Map<number, HookItem>>();

/** A file as each of the hosts that look at it reads it, in the order of the registry. */
export function readingsOf<File extends InventoryFile>(file: File, inventory: Inventory): readonly File[] {
  const byKey = filesByKey.get(inventory) ?? grouped(inventory.files, (each) => [keyOf(each)]);
  filesByKey.set(inventory, byKey);
  const readings = byKey.get(keyOf(file)) as File[] | undefined;
  return readings?.includes(file) ? readings : [file];
}

/** The same for one hook, skill or agent. A host that sees no hook at that spot has no reading of it. */
export function itemReadings(item: Item, inventory: Inventory): Item[] {
  if (!item.hook) return readingsOf(item.file, inventory).map((file) => ({ file }));
  const offset = item.hook.handler.start;
  return readingsOf(item.file, inventory).flatMap((file) =>
    file === item.file ? item : (hookAt(file, offset) ?? []),
  );
}

/** The items of these files, each by its first reading. */
export function listedItems(files: readonly InventoryFile[], inventory: Inventory): Item[] {
  return files.flatMap(itemsIn).filter((item) => itemReadings(item, inventory)[0]?.file === item.file);
}

/** One file may hold the hooks of several plugins. */
function keyOf({ kind, source, place }: InventoryFile): string {
  return [kind, source.path, ...(place.within ?? [])].join('\0');
}

function hookAt(file: InventoryFile, offset: number): HookItem | undefined {
  const byOffset =
    hooksByOffset.get(file) ?? new Map(hookItemsIn(file).map((item) => [item.hook.handler.start, item]));
  hooksByOffset.set(file, byOffset);
  return byOffset.get(offset);
}
