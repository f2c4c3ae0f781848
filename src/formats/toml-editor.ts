import { isDeepStrictEqual } from 'node:util';
import { applyEdits, lineEndOf, type Edit, type Span } from '../platform/text';
import { asFields } from '../platform/unknown';
import { parseToml } from './toml';
import { itemsOf, membersOf, treeAt, type Tree, type TreePath } from './tree';

/** Adds and removes whole lines of TOML, for tables that have a header and hold only strings and flags. */
export class TomlEditor {
  root: Tree | undefined;

  constructor(
    public text: string,
    /** Makes the error for a table that is written in another way, such as inline. */
    private readonly refuse: (span: Span, fault: string) => Error,
  ) {
    this.root = parseToml(text).root;
  }

  /** Appends a table to the list at `path`. */
  append(path: readonly string[], value: unknown): void {
    const entries = Object.entries(asFields(value)).map(([key, each]) => `${key} = ${JSON.stringify(each)}`);
    const edit = this.newTable([`[[${path.join('.')}]]`, ...entries]);
    this.apply([...path, itemsOf(treeAt(this.root, ...path)).length], [edit]);
  }

  set(path: TreePath): never {
    throw this.refuse(
      treeAt(this.root, ...path) ?? { start: 0, end: 0 },
      'Tackle does not set a single key in TOML',
    );
  }

  /** Removes a key, and the header of a table that this leaves empty; or a table of a list. */
  remove(path: TreePath): void {
    const [parent, child] = [treeAt(this.root, ...path.slice(0, -1)), treeAt(this.root, ...path)];
    if (!child) return;
    const table = child.type === 'object' ? child : membersOf(parent).length === 1 ? parent : undefined;
    const header = table && this.text[table.start] === '[' ? [this.headerOf(table)] : [];
    const values = child.type === 'object' ? child.members.map(({ value }) => value) : [child];
    const linesOf = (value: Tree): Span =>
      this.text.startsWith('[[', value.start)
        ? { ...this.lineAround(value), start: this.headerOf(value).start }
        : this.lineAround(value);
    const lines = [...header, ...values.map(linesOf)];
    this.apply(
      path,
      lines.map((span) => ({ ...span, text: '' })),
      true,
    );
  }

  private newTable(lines: readonly string[]): Edit {
    const [last, lineEnd] = [this.text.trimEnd().length, lineEndOf(this.text)];
    if (last === 0) return { start: 0, end: this.text.length, text: [...lines, ''].join(lineEnd) };
    const { end } = this.lineAround({ start: last, end: last });
    return { start: end, end, text: ['', '', ...lines].join(lineEnd) };
  }

  /** With the blank line that a new table gets above it. */
  private headerOf({ start }: Tree): Span {
    const line = this.lineAround({ start, end: start });
    const blank = /\r?\n$/.exec(this.text.slice(Math.max(0, line.start - 2), line.start))?.[0] ?? '';
    return { ...line, start: line.start - blank.length };
  }

  /** With the line end before it, so that removing a line undoes inserting it. */
  private lineAround({ start, end }: Span): Span {
    const before = Math.max(0, this.text.lastIndexOf('\n', start));
    const rest = /^[^\r\n]*/.exec(this.text.slice(end))?.[0] ?? '';
    return { start: before - Number(this.text[before - 1] === '\r'), end: end + rest.length };
  }

  /** Refuses edits that change anything but the value at `path`. */
  private apply(path: TreePath, edits: readonly Edit[], isRemoval = false): void {
    const text = applyEdits(this.text, edits);
    const { root } = parseToml(text);
    const written = isRemoval ? undefined : treeAt(root, ...path);
    const others = leavesOf(this.root, treeAt(this.root, ...path));
    if (!root || (!isRemoval && !written) || !isDeepStrictEqual(leavesOf(root, written), others)) {
      const [nearest] = path.flatMap(
        (_, cut) => treeAt(this.root, ...path.slice(0, path.length - cut)) ?? [],
      );
      throw this.refuse(
        nearest ?? { start: 0, end: 0 },
        'Tackle changes only a table that has a [header] of its own',
      );
    }
    [this.text, this.root] = [text, root];
  }
}

/** Each value with its keys, less those in `skipped`. */
function leavesOf(
  tree: Tree | undefined,
  skipped: Tree | undefined,
  keys: readonly string[] = [],
): unknown[] {
  if (!tree || tree === skipped) return [];
  if (tree.type === 'scalar') return [{ keys, value: tree.value }];
  return tree.type === 'array'
    ? tree.items.flatMap((item) => leavesOf(item, skipped, keys))
    : tree.members.flatMap(({ key, value }) => leavesOf(value, skipped, [...keys, key]));
}
