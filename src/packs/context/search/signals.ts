// What speaks for a file. The weights were fitted on the tuning sets of the benchmarks, never on the held-out ones.
import type { Document } from './documents';
import type { Columns, Field } from './postings';
import type { Concept, Query } from './query';
import { bm25, byRarity } from './scoring';

/** In a whole file, a word's tenth use still says something, and its rarity says less than in a name. */
const TEXT_SATURATION = 4;
const TEXT_RARITY_EFFECT = 0.4;
const SHORTEST_PART = 4;
const PART_COUNT = 0.7;

/** A weight, and a score for each file. */
type Signal = readonly [number, Float32Array];

export function signalsOf(
  documents: readonly Document[],
  { concepts, terms, only, identifiers, capitalised, scale, terseness }: Query,
  field: (name: Field) => Columns,
): Signal[] {
  const total = documents.length;
  const average = documents.reduce((sum, { length }) => sum + length, 0) / total || 1;
  const sizes = new Float32Array(documents.map(({ length }) => length / average));
  const evenSizes = new Float32Array(total).fill(1);
  const inName = withParts(field('name'), documents, terms);
  // A question mostly opens with its subject.
  const leading = concepts.map((each, place) => ({ ...each, weight: each.weight / (1 + place) ** 0.7 }));
  const spelledOut = identifiers.map((name) => ({ weight: 1, terms: new Map([[name, 1]]) }));

  const words = (asked: readonly Concept[], columns: Columns, lengths: Float32Array): Float32Array =>
    bm25(byRarity(asked, columns, total), columns, lengths);
  const inText = byRarity(concepts, field('text'), total, TEXT_RARITY_EFFECT);
  // A name that many files define says little of each.
  const exact = (names: readonly string[], columns: Columns, sharing = 0.5): Float32Array =>
    bm25(
      names.map((term) => [{ term, worth: columns(term).size ** -sharing }]),
      columns,
      evenSizes,
    );

  return [
    [0.6 * scale, bm25(inText, field('text'), sizes, TEXT_SATURATION)],
    // Keywords tend to be those of a file's name. A sentence describes what one of its functions does.
    [(0.7 + 0.6 * terseness) * scale, words(leading, inName, evenSizes)],
    [1.9 * terseness, nameCoverage(documents, concepts, field('name'), evenSizes)],
    [0.35 * (1 - terseness) * scale, words(concepts, field('defined'), sizes)],
    [0.9 * scale, words(concepts, field('folder'), evenSizes)],
    // By rarity, like the words, so that it outweighs its own parts in a project of any size.
    [1.5, words(spelledOut, field('symbol'), evenSizes)],
    [2.2, exact(capitalised, field('type'))],
    [1.3, exact(only, field('symbol'), 0)],
    [1.4, exact(only, field('type'), 0)],
  ];
}

/** How much of each file's name is in the question: for "session", all of `Session` and half of `SessionStore`. */
function nameCoverage(
  documents: readonly Document[],
  concepts: readonly Concept[],
  columns: Columns,
  sizes: Float32Array,
): Float32Array {
  const shares = concepts.map(({ weight, terms }) =>
    Array.from(terms, ([term, share]) => ({ term, worth: share * Math.min(1, 2 * weight) })),
  );
  return bm25(shares, columns, sizes, 0).map(
    (found, at) => found && Math.min(1, found / (documents[at]?.nameLength ?? 1)),
  );
}

/** Files' names often run their words together, as in `linkcheck`. */
function withParts(columns: Columns, documents: readonly Document[], terms: readonly string[]): Columns {
  const parts = terms.filter(({ length }) => length >= SHORTEST_PART);
  if (parts.length === 0) return columns;
  const hasPart = new RegExp(`(?:${parts.join('|')})[^/]*$`, 'i');
  const found = new Map<string, Map<number, number>>();
  documents.forEach(({ path }, at) => {
    if (!hasPart.test(path)) return;
    const name = path.replace(/^.*\/|\.\w+$/g, '').toLowerCase();
    for (const term of parts.filter((each) => name.includes(each))) {
      const column = found.get(term) ?? new Map(columns(term));
      found.set(term, column.set(at, column.get(at) ?? PART_COUNT));
    }
  });
  return (term) => found.get(term) ?? columns(term);
}
