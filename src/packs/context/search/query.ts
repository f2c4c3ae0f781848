import { Refusal } from '../../../platform/errors';
import { synonymsOf, withJargon } from './synonyms';
import { termsOf } from './terms';

const MAX_WORDS = 100;
const IDENTIFIER = /\b\w{0,60}[a-z](?:[A-Z]|_[a-z])\w*|\b[A-Z]+_\w+/g;
const CAPITALISED = /\b[A-Z][a-z]+\b/g;
const SYNONYM_WEIGHT = 0.6;
const PREFIX_WEIGHT = 0.4;
const DOER_WEIGHT = 0.7;
const COMPOUND_WEIGHT = 0.5;
const FILLER_WEIGHT = 0.3;
const SHORTEST_PREFIX = 4;
/** The share of stop words in the wordiest of sentences. */
const SENTENCE_STOP_WORDS = 2 / 3;

/** Words that shape a question, and say little about its subject. */
const FILLERS = new Set(
  termsOf(`happen code implement logic handle work use thing something someone somebody nobody get make go put give take
    turn keep find come look mean end part kind out over other another several all each every only one two same own
    certain way decide tell know need want no not also just very too like instead itself between inside during after
    before without rather whether whichever else many much more most still longer since once here around back down off
    avoid call whole actually automatically really exactly currently define`),
);

/** One word of a question, with the terms that may stand for it and how far each does. */
export interface Concept {
  readonly weight: number;
  readonly terms: ReadonlyMap<string, number>;
}

function conceptsOf(phrasing: string): Concept[] {
  const terms = [...new Set(termsOf(withJargon(phrasing)))];
  if (terms.length > MAX_WORDS)
    throw new Refusal(`A question may have at most ${MAX_WORDS} different words.`);
  const words = phrasing.split(/[\s-]+/).slice(0, MAX_WORDS);
  // "log in" may be written `login`, and "rate limit" `rateLimit`.
  const compounds = words
    .slice(1)
    .flatMap((word, index) => termsOf(`${words[index] ?? ''}${word}`.toLowerCase()));
  const identifiers = new Set(phrasing.match(IDENTIFIER)?.flatMap((name) => termsOf(name).slice(-1)));
  return [
    ...terms.map((term) => conceptOf(term, identifiers)),
    ...[...new Set(compounds)]
      .filter((term) => !terms.includes(term))
      .map((term) => ({ weight: COMPOUND_WEIGHT, terms: new Map([[term, 1]]) })),
  ];
}

export interface Query {
  readonly concepts: readonly Concept[];
  /** Those of all the concepts. */
  readonly terms: readonly string[];
  /** The name, if that is all of the question: `total` for `Cart.total`. */
  readonly only: readonly string[];
  /** The words that can only be a symbol's name. */
  readonly identifiers: readonly string[];
  /** The words that may be a type's name. */
  readonly capitalised: readonly string[];
  /** Keeps the scores of a long question's words in proportion to those for an exact name. */
  readonly scale: number;
  /** 1 for bare keywords, and less with each word such as "the". */
  readonly terseness: number;
}

export function queryOf(phrasing: string): Query {
  const concepts = conceptsOf(phrasing);
  const words = phrasing.trim().split(/\s+/);
  const all = (pattern: RegExp): string[] => [...new Set(phrasing.match(pattern))].slice(0, MAX_WORDS);
  const asked = concepts.reduce((sum, { weight }) => sum + (weight === COMPOUND_WEIGHT ? 0 : weight), 0);
  const empty = words.filter((word) => termsOf(word).length === 0);
  return {
    concepts,
    terms: [...new Set(concepts.flatMap(({ terms }) => [...terms.keys()]))],
    only: words.length === 1 ? all(/[\p{L}\p{N}_$]+/gu).slice(-1) : [],
    identifiers: all(IDENTIFIER),
    capitalised: all(CAPITALISED),
    scale: 1 / Math.sqrt(asked || 1),
    terseness: Math.max(0, 1 - empty.length / words.length / SENTENCE_STOP_WORDS),
  };
}

function conceptOf(term: string, identifiers: ReadonlySet<string>): Concept {
  // Whoever types `formatMoney` means that very name, and none like it.
  if (identifiers.has(term)) return { weight: 1, terms: new Map([[term, 1]]) };
  return { weight: FILLERS.has(term) ? FILLER_WEIGHT : 1, terms: variantsOf(term) };
}

function variantsOf(term: string): Map<string, number> {
  const variants = new Map<string, number>();
  // Names clip their words: `config`, `auth`.
  for (let length = SHORTEST_PREFIX; length < term.length; length++)
    variants.set(term.slice(0, length), PREFIX_WEIGHT);
  // The stemmer keeps the ending of a short `parser` or `loader`.
  for (const ending of ['er', 'or', `${term.slice(-1)}er`]) variants.set(term + ending, DOER_WEIGHT);
  for (const synonym of synonymsOf(term)) variants.set(synonym, SYNONYM_WEIGHT);
  return variants.set(term, 1);
}
