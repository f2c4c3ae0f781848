import { posix } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { isDeclaration, isExample, isFolderIndex, isProse, isTest } from '../files/kinds';
import type { IndexEntry } from '../store/entry';
import type { Concept } from './query';
import { countTerms, termsOf } from './terms';

const SATURATION = 1.8;
const LENGTH_EFFECT = 0.65;
/** Below 1, since an everyday word can be rare in code and still say little. */
const RARITY_EFFECT = 0.7;
const NAME_WEIGHT = 0.4;
const FOLDER_WEIGHT = 0.2;
const PATH_WEIGHT = 0.5;

export type Counts = ReadonlyMap<string, number>;
/** How well a text with these terms answers the question. `size` is its length over that of an average one. */
export type Scorer = (counts: Counts, size: number) => number;

export interface RankedFile {
  readonly entry: IndexEntry;
  readonly score: number;
  /** How likely its kind of file is to be what was asked for. */
  readonly prior: number;
}

/** BM25 over each file's text, the names that it defines, and its path. The best come first. */
export function rankFiles(
  entries: readonly IndexEntry[],
  concepts: readonly Concept[],
): { files: RankedFile[]; scorer: Scorer } {
  const terms = new Set(concepts.flatMap((concept) => [...concept.terms.keys()]));
  const pattern = new RegExp(` (${[...terms].join('|')}):(\\d+)`, 'g');
  const countsIn = (listed: string): Counts =>
    new Map(Array.from(listed.matchAll(pattern), ([, term = '', count]) => [term, Number(count)]));
  const matches = entries.map((entry) => {
    const { dir, name } = posix.parse(entry.path);
    return {
      entry,
      text: countsIn(entry.terms),
      symbols: countsIn(entry.names),
      name: termsInName(isFolderIndex(entry.path) ? posix.basename(dir) : name, terms),
      folder: termsInName(dir, terms),
    };
  });
  // A word that is in every file may still be in the name of only one.
  const by = (part: 'text' | 'symbols' | 'name' | 'folder'): Scorer =>
    scorerFor(
      concepts,
      matches.map((match) => match[part]),
    );
  const [scorer, bySymbols, byName, byFolder] = [by('text'), by('symbols'), by('name'), by('folder')];
  const averageLength = entries.reduce((sum, { length }) => sum + length, 0) / entries.length || 1;
  const priorOf = priorFor(terms);

  const files = matches.map(({ entry, text, symbols, name, folder }) => {
    const [size, prior] = [entry.length / averageLength, priorOf(entry.path)];
    const score =
      scorer(text, size) +
      NAME_WEIGHT * bySymbols(symbols, size) +
      PATH_WEIGHT * byName(name, 1) +
      FOLDER_WEIGHT * byFolder(folder, 1);
    return { entry, prior, score: prior * score };
  });
  return { files: files.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score), scorer };
}

/** A word counts once, by the best of the terms that stand for it. No stand-in counts as rarer than the word. */
function scorerFor(concepts: readonly Concept[], texts: readonly Counts[]): Scorer {
  const rarity = (term: string): number => {
    const having = texts.reduce((sum, counts) => sum + Number(counts.has(term)), 0);
    return Math.log(1 + (texts.length - having + 0.5) / (having + 0.5)) ** RARITY_EFFECT;
  };
  const words = concepts.map(({ weight, terms }) => {
    const own = Math.min(...[...terms].filter(([, share]) => share === 1).map(([term]) => rarity(term)));
    return Array.from(terms, ([term, share]) => ({
      term,
      worth: weight * share * Math.min(own, rarity(term)),
    }));
  });
  return (counts, size) => {
    const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * size);
    let score = 0;
    for (const variants of words) {
      let best = 0;
      for (const { term, worth } of variants) {
        const count = counts.get(term);
        if (count) best = Math.max(best, (worth * count * (SATURATION + 1)) / (count + damping));
      }
      score += best;
    }
    return score;
  };
}

/** Tests, examples and prose repeat the words of the code that does the work, so they come after it unless asked for. */
function priorFor(terms: ReadonlySet<string>): (path: string) => number {
  const unlessAsked = (words: string, prior: number): number =>
    termsOf(words).some((term) => terms.has(term)) ? (1 + prior) / 2 : prior;
  const [test, example, prose] = [
    unlessAsked('test spec', 0.5),
    unlessAsked('example demo', 0.6),
    unlessAsked('readme guide', 0.6),
  ];
  return (path) => {
    if (isTest(path)) return test;
    if (isExample(path)) return example;
    if (isProse(path)) return prose;
    return !languageOf(path) || isDeclaration(path) ? 0.75 : 1;
  };
}

/** Files' names often run their words together, as in `linkcheck`. */
function termsInName(name: string, wanted: ReadonlySet<string>): Counts {
  const [counts, letters] = [countTerms(name), name.toLowerCase()];
  for (const term of wanted) if (term.length > 3 && letters.includes(term)) counts.set(term, 1);
  return counts;
}
