import { asTyped } from '../../formats/as-typed';
import { membersOf, type Tree } from '../../formats/tree';
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml-tree';
import { Disk } from '../../platform/disk';
import { oneLine, withLineEnds } from '../../platform/text';

/** The lines of `preferences` in the configuration, which may be a text, a list or a table. Null, if it does not parse. */
export function readPreferences(path: string): string[] | null {
  const text = new Disk().readText(path)?.text ?? '';
  if (text.length > MAX_YAML_LENGTH) return null;
  const { root, errors } = parseYaml({ text, origin: (offset) => offset });
  const own = membersOf(root).filter(({ key }) => key.toLowerCase() === 'preferences');
  return errors.length > 0 ? null : own.flatMap(({ value }) => linesOf(text, value));
}

function linesOf(text: string, tree: Tree): string[] {
  if (tree.type === 'scalar') return [oneLine(String(asTyped(text, tree).value ?? ''))].filter(Boolean);
  if (tree.type === 'array') return tree.items.flatMap((item) => linesOf(text, item));
  return membersOf(tree).flatMap(({ key, value }) => linesOf(text, value).map((line) => `${key}: ${line}`));
}

/** The first `length` characters of the project's notes. */
export function readNotes(path: string, length: number): string {
  return withLineEnds(new Disk().readText(path)?.text ?? '', '\n')
    .trim()
    .slice(0, length);
}
