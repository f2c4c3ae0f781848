import { parseJson } from '../../../../formats/json';
import { itemsOf, memberOf, membersOf, stringAt, type Member, type Tree } from '../../../../formats/tree';
import { toolIn } from '../../../../hosts';
import type { JsonType, Shape } from '../../../../hosts/hook-facts';
import { shapeOfMember } from '../../../../hosts/shapes';
import { clip, type Edit, type Span } from '../../../../platform/text';
import type { InventoryFile } from '../../../inventory/model';
import { nearest } from '../../nearest';
import type { Fix } from '../../rule';
import { fix, guess, respell, respellKey } from './fixes';

export interface Mismatch {
  readonly span: Span;
  /** A clause that says what is wrong and what would be right. */
  readonly what: string;
  readonly fixes?: readonly Fix[];
  /** The key that is missing. */
  readonly lacks?: string;
  /** Set where it costs no more than the hook that it is in. */
  readonly isMinor?: boolean;
}

const TYPE_WORDS: Record<JsonType, string> = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const MAX_QUOTED = 40;
const FRACTION = /^[+-]?[\d_]+[.e]/i;

/** Where `tree`, which is called `name`, is not what the host accepts. */
export function* mismatches(file: InventoryFile, name: string, tree: Tree, shape: Shape): Iterable<Mismatch> {
  if (!fits(tree, shape)) {
    const meant = meantBy(file, tree, shape);
    const what = `${name} must be ${wordsFor(shape)}, not ${describe(tree)}${meant && shape.isTool ? `. Write ${meant}` : ''}`;
    const isMinor = shape.isMinor && stringAt(tree) !== undefined;
    yield { span: tree, what, fixes: corrections(file, tree, shape), ...(isMinor && { isMinor }) };
    return;
  }
  if (
    shape.isInteger &&
    tree.type === 'scalar' &&
    FRACTION.test(file.source.text.slice(tree.start, tree.end))
  ) {
    const text = String(tree.value);
    const fixes = fix(file, `Change to ${text}`, { start: tree.start, end: tree.end, text });
    yield { span: tree, what: `${name} must be written in digits alone, as ${text}`, fixes };
  }
  for (const key of shape.required ?? []) if (!memberOf(tree, key)) yield missing(file, name, tree, key);
  for (const member of membersOf(tree)) {
    const { key, value } = member;
    if (shape.isClosed && !shape.keys?.has(key)) yield* unknown(file, name, tree, member, shape);
    const inner = shapeOfMember(shape, key);
    if (inner) yield* mismatches(file, `"${key}"`, value, inner);
  }
  if (shape.each)
    for (const item of itemsOf(tree)) yield* mismatches(file, `each item of ${name}`, item, shape.each);
}

function fits(tree: Tree, { types, values, demand, nullable = false }: Shape): boolean {
  if (tree.type !== 'scalar') return types.includes(tree.type);
  const { value } = tree;
  if (value === null) return nullable;
  if (!types.includes(typeof value as JsonType)) return false;
  return (typeof value !== 'string' || (values?.includes(value) ?? true)) && (demand?.isMet(value) ?? true);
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
    fixes: slip && respellKey(file, tree, slip, key),
    lacks: key,
  };
}

function* unknown(
  file: InventoryFile,
  name: string,
  tree: Tree,
  member: Member,
  shape: Shape,
): Iterable<Mismatch> {
  const meant = nearest(member.key, shape.keys?.keys() ?? []);
  const isFree = meant !== undefined && !memberOf(tree, meant);
  // A slip of a required key is reported as its absence.
  if (isFree && shape.required?.includes(meant)) return;
  yield {
    span: member.keySpan,
    what: `${name} may not have the key "${member.key}". ${isFree ? `Write "${meant}"` : 'Remove it'}`,
    fixes: isFree ? respellKey(file, tree, member, meant) : [],
  };
}

function meantBy({ host }: InventoryFile, tree: Tree, { values = [], isTool }: Shape): string | undefined {
  const text = stringAt(tree) ?? '';
  return isTool ? (toolIn(host, text) ?? nearest(text, host.hookFacts.tools.keys())) : nearest(text, values);
}

/** Only for a string: one that is a number or a flag in quotes, a slip, or the one item of a list. */
function corrections(file: InventoryFile, tree: Tree, shape: Shape): Fix[] {
  const text = stringAt(tree);
  if (text === undefined) return [];
  const becomes = (value: unknown): Edit => ({
    start: tree.start,
    end: tree.end,
    text: JSON.stringify(value),
  });
  const { root: unquoted, problem } = parseJson(text);
  if (unquoted?.type === 'scalar' && !problem && fits(unquoted, shape))
    return fix(file, 'Take the quotes off', becomes(unquoted.value));
  const meant = meantBy(file, tree, shape);
  if (meant) return respell(file, text, meant, becomes(meant));
  return shape.types.includes('array')
    ? guess(file, 'Put it in a list', becomes(shape.each?.isTool ? text.split(/[\s,]+/) : [text]))
    : [];
}
