// A host that ties an approval to a hook's place would stop running the hooks that move up when an entry goes.
import { plainValue, stringAt, type Tree, type TreePath } from '../formats/tree';
import { asFields, type Fields } from '../platform/unknown';
import type { WrittenHook } from './hook-format';
import type { Host, ItemRef } from './host';

export function refToHook(
  file: Pick<ItemRef, 'source' | 'scope'>,
  { event, position, nodes, handler }: WrittenHook,
): ItemRef {
  const address = { event: event.key, position, matcher: stringAt(nodes.matcher) };
  return { ...file, kind: 'hook', name: '', hook: { ...address, handler: asFields(plainValue(handler)) } };
}

/** What must stand in for the entry at `path`, if a hook after it is approved. */
export function placeholderFor(
  { wiring, hookFormat }: Host,
  root: Tree | undefined,
  path: TreePath,
  isApproved: (hook: WrittenHook) => boolean,
): Fields | undefined {
  const [, event, index, ...inside] = path;
  if (!wiring.placeholder || inside.length > 0) return undefined;
  const later = hookFormat
    .read(root)
    .filter((hook) => hook.event.key === event && hook.position[0] > Number(index));
  return later.some(isApproved) ? wiring.placeholder : undefined;
}
