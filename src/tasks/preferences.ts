import { Disk } from '../base/disk';
import { oneLine } from '../base/text';
import { membersOf, treeAt, type Tree } from '../base/tree';
import { MAX_YAML_LENGTH, parseYaml } from '../inventory/yaml-tree';

/** The lines of `preferences` in the configuration, which may be a text, a list or a table. */
export function readPreferences(path: string): string[] {
  const text = new Disk().readText(path)?.text ?? '';
  if (text.length > MAX_YAML_LENGTH) return [];
  const { root, errors } = parseYaml({ text, origin: (offset) => offset });
  // The configuration's own diagnostic says what is wrong with it.
  return errors.length > 0 ? [] : linesOf(treeAt(root, 'preferences'));
}

function linesOf(tree: Tree | undefined): string[] {
  if (tree?.type === 'array') return tree.items.flatMap(linesOf);
  if (tree?.type === 'scalar') return [oneLine(String(tree.value ?? ''))].filter(Boolean);
  return membersOf(tree).flatMap(({ key, value }) => linesOf(value).map((line) => `${key}: ${line}`));
}
