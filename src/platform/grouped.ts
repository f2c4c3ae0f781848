/** The items under each of their keys, in the order given. */
export function grouped<T, Key = string>(
  items: readonly T[],
  keysOf: (item: T) => Iterable<Key>,
): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key) ?? [];
      group.push(item);
      groups.set(key, group);
    }
  }
  return groups;
}
