import { parseJson } from '../../formats/json';
import {
  appendItem,
  appendMember,
  childrenOf,
  insideOf,
  removeChild,
  replaceValue,
  type Container,
} from '../../formats/json-edit';
import { treeAt, type Tree, type TreePath } from '../../formats/tree';
import { applyEdits, type Edit } from '../../platform/text';
import type { FoundEmpty } from './lock';

/** What the editors of JSON and TOML share. */
export type Editor = Pick<SettingsEditor, 'text' | 'root' | 'append' | 'set' | 'remove'>;

const NEW_FILE = '{}\n';

/**
 * Adds entries to a settings file and takes them out again, down to the byte. It makes the objects and arrays
 * that an entry needs, and removes them with their last entry, unless `found` says that they were the user's.
 */
export class SettingsEditor {
  private tree: Tree | undefined;

  constructor(
    /** Valid JSON, perhaps with comments, or blank. Unset for no file. */
    public text: string | undefined,
    private readonly found: FoundEmpty,
    /** Makes the error for a value that is in the way. */
    private readonly refuse: (value: Tree, fault: string) => Error,
  ) {
    this.tree = parseJson(text ?? '').root;
  }

  get root(): Tree | undefined {
    return this.tree;
  }

  /** Appends to the array at `path`. */
  append(path: readonly string[], value: unknown): void {
    const array = this.containerToFill(path, 'array');
    if (array?.type === 'array') this.apply((text) => appendItem(text, array, value));
    else this.set(path, [value]);
  }

  set(path: TreePath, value: unknown): void {
    const old = treeAt(this.tree, ...path);
    if (old) return this.apply((text) => replaceValue(text, old, value));
    const [parentPath, key] = [path.slice(0, -1), String(path.at(-1))];
    if (!this.tree) this.startFile();
    const parent = this.containerToFill(parentPath, 'object');
    if (parent?.type === 'object') this.apply((text) => appendMember(text, parent, key, value));
    else this.set(parentPath, { [key]: value });
  }

  remove(path: TreePath): void {
    const parentPath = path.slice(0, -1);
    const [parent, child] = [treeAt(this.tree, ...parentPath), treeAt(this.tree, ...path)];
    if (!child || !parent || parent.type === 'scalar') return;
    const edit = removeChild(parent, child, this.text);
    // A container that has a comment in it is the user's.
    if (childrenOf(parent).length > 1 || edit.text) return this.apply(() => edit);
    const inside = this.takeFoundInside(parentPath);
    if (inside === undefined && parentPath.length > 0) return this.remove(parentPath);
    this.apply(() => ({ ...insideOf(parent), text: inside ?? '' }));
    if (parentPath.length === 0) this.endFile();
  }

  /** The container at `path`, if there is one, noting whether it is empty before it is filled. */
  private containerToFill(path: TreePath, type: Container['type']): Container | undefined {
    const container = treeAt(this.tree, ...path);
    if (!container) {
      this.takeFoundInside(path);
      return undefined;
    }
    if (container.type !== type) {
      throw this.refuse(
        container,
        `${path.length > 0 ? `"${path.join('.')}"` : 'the file'} must be an ${type}`,
      );
    }
    if (childrenOf(container).length === 0 && (path.length > 0 || this.found.file === undefined)) {
      const { start, end } = insideOf(container);
      const inside = this.text?.slice(start, end) ?? '';
      if (!inside.trim()) this.found.containers[pointerTo(path)] = inside;
    }
    return container;
  }

  private takeFoundInside(path: TreePath): string | undefined {
    const { [pointerTo(path)]: inside, ...others } = this.found.containers;
    this.found.containers = others;
    return inside;
  }

  private startFile(): void {
    if (this.text?.trim()) return this.load(`${this.text}\n${NEW_FILE}`);
    this.found.file = this.text ?? null;
    this.load(NEW_FILE);
  }

  private endFile(): void {
    if (this.found.file !== undefined) this.load(this.found.file ?? undefined);
    delete this.found.file;
  }

  private apply(edit: (text: string) => Edit): void {
    const text = this.text ?? '';
    this.load(applyEdits(text, [edit(text)]));
  }

  private load(text: string | undefined): void {
    this.text = text;
    this.tree = parseJson(text ?? '').root;
  }
}

function pointerTo(path: TreePath): string {
  return `/${path.join('/')}`;
}
