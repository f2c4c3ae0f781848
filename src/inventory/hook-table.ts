import { itemsOf, membersOf, stringAt, treeAt, type Member, type Tree } from '../base/tree';
import { launchesOf, type Shell } from './launches';
import type { Hook } from './model';

/** The handlers in a document's `hooks` table, misplaced ones too: a hook that the host drops still gets a row. */
export function hooksIn(root: Tree | undefined, shell: Shell): Hook[] {
  return membersOf(treeAt(root, 'hooks')).flatMap((event) =>
    listed(event.value).flatMap((entry) => {
      const handlers = treeAt(entry, 'hooks');
      if (!handlers) return [hookOf(event, undefined, entry, shell)];
      return listed(handlers).map((handler) => hookOf(event, entry, handler, shell));
    }),
  );
}

function listed(tree: Tree): readonly Tree[] {
  return tree.type === 'array' ? itemsOf(tree) : [tree];
}

function hookOf(event: Member, group: Tree | undefined, handler: Tree, shell: Shell): Hook {
  const command = stringAt(handler, 'command');
  const launches = command === undefined ? [] : launchesOf(command, shell);
  return { event, group, handler, command, launches, script: launches.find(({ script }) => script)?.script };
}
