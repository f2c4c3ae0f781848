import { isDeepStrictEqual } from 'node:util';
import { parseFrontmatter } from '../../../../formats/frontmatter';
import { parseJson } from '../../../../formats/json';
import { mergeMembers } from '../../../../formats/merge-edit';
import { memberOf, treeAt, treesIn, type Member, type Tree } from '../../../../formats/tree';
import { parseSettings } from '../../../../hosts/settings-format';
import { editFile } from '../../../../platform/file-change';
import { applyEdits, type Edit, type Span } from '../../../../platform/text';
import type { InventoryFile } from '../../../inventory/model';
import { isSameWord } from '../../nearest';
import type { Fix } from '../../rule';
import { rootOf } from './table';

/** Each merge is checked by parsing the file again. Those beyond these get their fix in the next round. */
export const MAX_MERGES = 20;

/** A fix that edits `file`; none, if one of the edits cannot be made. */
export function fix(file: InventoryFile, title: string, ...edits: (Edit | undefined)[]): Fix[] {
  if (!edits.every((edit) => edit !== undefined)) return [];
  return [{ title, changes: [editFile(file.source, ...edits)] }];
}

/** A fix that guesses at what the author meant. */
export function guess(...args: Parameters<typeof fix>): Fix[] {
  return fix(...args).map((each) => ({ ...each, needsReview: true }));
}

/** A fix for a misspelt name. It is a guess unless only case or separators differ. */
export function respell(file: InventoryFile, typed: string, meant: string, edit: Edit | undefined): Fix[] {
  return (isSameWord(typed, meant) ? fix : guess)(file, `Change to "${meant}"`, edit);
}

/** Gives a member of `parent` the key that was meant. Where that is there already, a second would hide it, so the two merge. */
export function respellKey(
  file: InventoryFile,
  parent: Tree | undefined,
  member: Member,
  meant: string,
): Fix[] {
  const { key, keySpan, value } = member;
  const existing = memberOf(parent, meant);
  if (existing)
    return (isSameWord(key, meant) ? fix : guess)(
      file,
      `Merge into "${meant}"`,
      ...merging(file, parent, member, existing),
    );
  // The name of a TOML table may stand in many headers.
  if (isToml(file) && value.type !== 'scalar') return [];
  return respell(file, key, meant, renameKey(file, keySpan, meant));
}

/** To someone who follows it by hand, a mere new name would cost what the existing key holds. */
export function adviceFor(parent: Tree | undefined, meant: string): string {
  return memberOf(parent, meant)
    ? `Move what it holds into "${meant}", which is there already.`
    : `Did you mean "${meant}"?`;
}

/** The edits that merge `from`, a member of `parent`, into another. */
export function merging(
  file: InventoryFile,
  parent: Tree | undefined,
  from: Member,
  into: Member,
): (Edit | undefined)[] {
  return losingNothing(file, (text) =>
    parent?.type === 'object' ? mergeMembers(text, parent, from, into) : undefined,
  );
}

/** Edits that move text about, if the file still parses after them and has all its values. An alias, for one, may not. */
export function losingNothing(
  file: InventoryFile,
  make: (text: string) => Edit[] | undefined,
): (Edit | undefined)[] {
  const edits = isToml(file) ? undefined : make(file.source.text);
  if (!edits) return [undefined];
  const valuesIn = (root: Tree | undefined): Set<unknown> =>
    new Set(treesIn(root).flatMap((tree) => (tree.type === 'scalar' ? (tree.value ?? []) : [])));
  const text = applyEdits(file.source.text, edits);
  const { root, problem } =
    file.kind === 'settings' ? parseJson(text, { allowsComments: true }) : parseFrontmatter(text);
  const after = valuesIn(treeAt(root, ...(file.place.within ?? [])));
  return !problem && isDeepStrictEqual(after, valuesIn(rootOf(file))) ? edits : [undefined];
}

/** For an edit that adds or removes members, which is written as JSON and so does not suit frontmatter, TOML or comments. */
export function inJson(file: InventoryFile, edit: () => Edit | undefined): Edit | undefined {
  return isPlainJson(file) ? edit() : undefined;
}

export function isPlainJson({ kind, place, source }: InventoryFile): boolean {
  if (kind !== 'settings') return false;
  const { syntax = 'json' } = place.format ?? {};
  return syntax === 'json' || (syntax === 'jsonc' && !parseSettings(source).problem);
}

export function isToml({ source }: InventoryFile): boolean {
  return source.path.endsWith('.toml');
}

/** Gives a key another name, in the quotes that it has. */
export function renameKey({ source }: InventoryFile, { start, end }: Span, name: string): Edit {
  const quote = /^["']/.exec(source.text.charAt(start))?.[0] ?? '';
  return { start, end, text: quote + name + quote };
}
