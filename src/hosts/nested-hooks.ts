import {
  allAt,
  hiddenIn,
  itemsOf,
  plainValue,
  treeAt,
  versionsOf,
  type Member,
  type Tree,
  type TreePath,
} from '../formats/tree';
import { asFields } from '../platform/unknown';
import type { ObjectShape } from './hook-facts';
import { isRemark, type HookFormat, type WrittenHook } from './hook-format';

type Found = Omit<WrittenHook, 'nodes'>;

interface Dialect {
  readonly group: ObjectShape;
  /** Keys of the `hooks` table that are no events. */
  readonly tableKeys?: readonly string[];
  /** The keys of a handler that may hold another command for Windows. */
  readonly windowsKeys?: readonly string[];
}

/** The format `hooks.<event>[].hooks[].command`. */
export function nestedHooks({ group, tableKeys = [], windowsKeys = [] }: Dialect): HookFormat {
  return {
    group,
    keysToHandler: ['hooks'],
    timeoutKey: 'timeout',
    read: (root) =>
      handlersIn(root, tableKeys).map((found) => ({
        ...found,
        path: found.hiddenIn ? undefined : found.path,
        nodes: {
          matcher: treeAt(found.entry, 'matcher'),
          command: treeAt(found.handler, 'command'),
          windowsCommand: windowsKeys.map((key) => treeAt(found.handler, key)).find(Boolean),
          args: treeAt(found.handler, 'args'),
          timeout: treeAt(found.handler, 'timeout'),
        },
      })),
    commandHandler: (command) => ({ type: 'command', command }),
    build: ({ matcher, ...handler }) => ({
      entry: { ...(matcher !== undefined && { matcher }), hooks: [handler] },
      handler,
    }),
    entryOf: ({ entry, handler }) => ({ ...asFields(plainValue(entry)), hooks: [plainValue(handler)] }),
    listPath: (event) => ['hooks', event],
    removalPath,
  };
}

/** An entry goes with its last handler. */
export function removalPath(root: Tree | undefined, path: TreePath): TreePath {
  return itemsOf(treeAt(root, ...path.slice(0, -1))).length > 1 ? path : path.slice(0, -2);
}

export function handlersIn(root: Tree | undefined, tableKeys: readonly string[] = []): Found[] {
  return allAt(root, 'hooks').flatMap((table, index, tables) => {
    const hidden = new Set(hiddenIn(table.value));
    return (table.value.type === 'object' ? table.value.members : [])
      .filter((event) => !isRemark(event) && !tableKeys.includes(event.key))
      .flatMap((event) =>
        handlersUnder(event, index < tables.length - 1 ? table : hidden.has(event) ? event : undefined),
      );
  });
}

function handlersUnder(event: Member, outer: Member | undefined): Found[] {
  return listed(event.value).flatMap((item, index) => {
    const lists = allAt(item, 'hooks');
    if (lists.length === 0)
      return perCommand({ event, handler: item, position: [index, 0], hiddenIn: outer });
    const hasOwnMatchers = lists.length > 1 && allAt(item, 'matcher').length === lists.length;
    const versions = hasOwnMatchers ? versionsOf(item) : [];
    return lists.flatMap((list, nth) => {
      const isHidden = nth < lists.length - 1;
      const entry = (isHidden && versions[nth]) || item;
      const hiddenIn = outer ?? (isHidden ? list : undefined);
      const isListed = event.value.type === 'array' && list.value.type === 'array';
      return listed(list.value).flatMap((handler, inner) => {
        const path = isListed ? ['hooks', event.key, index, 'hooks', inner] : undefined;
        return perCommand({ event, entry, handler, position: [index, inner], path, hiddenIn });
      });
    });
  });
}

/** A handler with several commands is several hooks, of which the host sees the last. */
function perCommand(found: Found): Found[] {
  const hidden = allAt(found.handler, 'command').slice(0, -1);
  const versions = hidden.length > 0 ? versionsOf(found.handler) : [];
  return [
    ...hidden.flatMap((command, nth) => {
      const handler = versions[nth];
      return handler ? { ...found, handler, hiddenIn: found.hiddenIn ?? command } : [];
    }),
    found,
  ];
}

function listed(tree: Tree): readonly Tree[] {
  if (tree.type === 'scalar' && tree.value === null) return [];
  return tree.type === 'array' ? itemsOf(tree) : [tree];
}
