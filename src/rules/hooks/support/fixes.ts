import type { Edit, Span } from '../../../base/text';
import type { Member } from '../../../base/tree';
import { parseSettings } from '../../../hosts/settings-format';
import type { InventoryFile } from '../../../inventory/model';
import { isSameWord } from '../../nearest';
import type { Fix } from '../../rule';

/** A fix that edits `file`; none, if one of the edits cannot be made. */
export function fix(file: InventoryFile, title: string, ...edits: (Edit | undefined)[]): Fix[] {
  if (!edits.every((edit) => edit !== undefined)) return [];
  return [{ title, changes: [{ kind: 'edit', path: file.source.path, edits }] }];
}

/** A fix that guesses at what the author meant. */
export function guess(...args: Parameters<typeof fix>): Fix[] {
  return fix(...args).map((each) => ({ ...each, needsReview: true }));
}

/** A fix for a misspelt name. It is a guess unless only case or separators differ. */
export function respell(file: InventoryFile, typed: string, meant: string, edit: Edit | undefined): Fix[] {
  return (isSameWord(typed, meant) ? fix : guess)(file, `Change to "${meant}"`, edit);
}

export function respellKey(file: InventoryFile, { key, keySpan, value }: Member, meant: string): Fix[] {
  // The name of a TOML table may stand in many headers.
  if (isToml(file) && value.type !== 'scalar') return [];
  return respell(file, key, meant, renameKey(file, keySpan, meant));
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
