import { isDeepStrictEqual } from 'node:util';
import { itemsOf, plainValue, treeAt, type TreePath } from '../../formats/tree';
import type { WrittenHook } from '../../hosts/hook-format';
import type { ConfigSource, Host, ProjectContext } from '../../hosts/host';
import { placeholderFor, refToHook } from '../../hosts/placeholder';
import type { Fields } from '../../platform/unknown';
import type { Editor } from './settings-editor';

/** Takes out the entry or handler at `path`, so that the hooks after it keep their approval. */
export function removeKeepingPlaces(
  context: ProjectContext,
  host: Host,
  { path: file, scope }: Pick<ConfigSource, 'path' | 'scope'>,
  editor: Editor,
  path: TreePath,
): void {
  const setup = host.wiring.placeholder && host.survey(context);
  const isApproved = (hook: WrittenHook): boolean =>
    !setup?.awaitsApproval?.(refToHook({ source: context.disk.readText(file), scope }, hook));
  const list = path.slice(0, -1);
  // The placeholders right before it may have been kept for it alone.
  for (let index = Number(path.at(-1)); ; index--) {
    const placeholder = placeholderFor(host, editor.root, [...list, index], isApproved);
    if (placeholder) return editor.set([...list, index], placeholder);
    editor.remove([...list, index]);
    if (!placeholdersIn(host, editor, list).includes(index - 1)) return;
  }
}

/** Adds an entry where it moves no other: in a placeholder's place, or last. */
export function addKeepingPlaces(host: Host, editor: Editor, event: string, entry: Fields): void {
  const list = host.hookFormat.listPath(event);
  const [free] = placeholdersIn(host, editor, list);
  if (free === undefined) editor.append(list, entry);
  else editor.set([...list, free], entry);
}

function placeholdersIn({ wiring }: Host, { root }: Editor, list: TreePath): number[] {
  return itemsOf(treeAt(root, ...list)).flatMap((item, index) =>
    isDeepStrictEqual(plainValue(item), wiring.placeholder) ? index : [],
  );
}
