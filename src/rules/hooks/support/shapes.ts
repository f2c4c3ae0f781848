import { clip, type Span } from '../../../base/text';
import { itemsOf, memberOf, membersOf, plainValue, stringAt, type Tree } from '../../../base/tree';
import type { JsonType, Shape } from '../../../hosts/hook-facts';
import type { InventoryFile } from '../../../inventory/model';
import { nearest } from '../../nearest';
import type { Fix } from '../../rule';
import { fix, guess, renameKey } from './fixes';

export interface Mismatch {
  readonly span: Span;
  /** A clause that says what is wrong and what would be right. */
  readonly what: string;
  readonly fixes?: readonly Fix[];
}

const TYPE_WORDS: Record<JsonType, string> = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const MAX_QUOTED = 40;

/** Where `tree`, which is called `name`, is not what the host accepts. */
export function* mismatches(file: InventoryFile, name: string, tree: Tree, shape: Shape): Iterable<Mismatch> {
  if (!fits(tree, shape)) {
    const what = `${name} must be ${wordsFor(shape)}, not ${describe(tree)}`;
    yield { span: tree, what, fixes: corrections(file, tree, shape) };
    return;
  }
  for (const key of shape.required ?? []) if (!memberOf(tree, key)) yield missing(file, name, tree, key);
  for (const { key, value } of membersOf(tree)) {
    const inner = shape.keys?.get(key) ?? shape.each;
    if (inner) yield* mismatches(file, `"${key}"`, value, inner);
  }
  if (shape.each)
    for (const item of itemsOf(tree)) yield* mismatches(file, `each item of ${name}`, item, shape.each);
}

function fits(tree: Tree, { types, values, demand }: Shape): boolean {
  if (tree.type !== 'scalar') return types.includes(tree.type);
  const { value } = tree;
  if (value === null || !types.includes(typeof value as JsonType)) return false;
  return (values?.includes(String(value)) ?? true) && (demand?.isMet(value) ?? true);
}

function wordsFor({ types, values, demand }: Shape): string {
  return (
    demand?.words ??
    (values?.map((value) => `"${value}"`) ?? types.map((type) => TYPE_WORDS[type])).join(' or ')
  );
}

function describe(tree: Tree): string {
  return tree.type === 'scalar' ? clip(JSON.stringify(tree.value), MAX_QUOTED) : TYPE_WORDS[tree.type];
}

function missing(file: InventoryFile, name: string, tree: Tree, key: string): Mismatch {
  const slip = membersOf(tree).find((member) => nearest(member.key, [key]) ?? `${member.key}s` === key);
  return {
    span: slip?.keySpan ?? tree,
    what: `${name} needs "${key}"`,
    fixes: slip && fix(file, `Rename to "${key}"`, renameKey(file, slip.keySpan, key)),
  };
}

function corrections(file: InventoryFile, tree: Tree, shape: Shape): Fix[] {
  const { start, end } = tree;
  const text = stringAt(tree);
  const candidates = [
    text !== undefined && /^(\d+(\.\d+)?|true|false)$/.test(text)
      ? (JSON.parse(text.replace(/^0+\B/, '')) as number | boolean)
      : undefined,
    text && nearest(text, shape.values ?? []),
  ];
  const value = candidates.find(
    (each) => each !== undefined && each !== '' && fits({ start, end, type: 'scalar', value: each }, shape),
  );
  if (value !== undefined)
    return fix(file, `Change to ${JSON.stringify(value)}`, { start, end, text: JSON.stringify(value) });
  if (!shape.types.includes('array') || text === undefined) return [];
  return guess(file, 'Put it in a list', { start, end, text: JSON.stringify([plainValue(tree)]) });
}
