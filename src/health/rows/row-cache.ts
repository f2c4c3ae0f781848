import type { Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import type { TextFile } from '../../platform/text-file';
import { itemRow } from './item-row';
import type { Row } from './model';

/** The rows of one project's skills and agents, for as long as their own files stay the same. */
export class RowCache {
  private readonly rows = new WeakMap<TextFile, Map<string, Row>>();

  /** The row as it is now. */
  readonly judge = (item: Item, inventory: Inventory): Row => {
    const row = itemRow(item, inventory);
    const { source } = item.file;
    if (!item.hook)
      this.rows.set(source, (this.rows.get(source) ?? new Map<string, Row>()).set(keyOf(item), row));
    return row;
  };

  /** The row as it was last judged. It misses what other files have changed about it since. */
  readonly recall = (item: Item, inventory: Inventory): Row =>
    (item.hook ? undefined : this.rows.get(item.file.source)?.get(keyOf(item))) ??
    this.judge(item, inventory);
}

function keyOf({ file: { host, place } }: Item): string {
  return `${host.id} ${place.kind} ${place.path}`;
}
