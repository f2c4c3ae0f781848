import { likelySymbols } from '../../../formats/code/definitions';
import { languageOf } from '../../../formats/code/language-name';
import { grouped } from '../../../platform/grouped';
import { clip, oneLine } from '../../../platform/text';
import { isProse } from '../files/kinds';
import { readSource } from '../files/read';
import { symbolsOf } from '../store/entry';
import { entriesOf } from '../store/update';
import type { SearchIndex } from './documents';
import { bestPassage } from './passages';
import { queryOf, type Query } from './query';
import { rankFiles } from './rank-files';
import { termsOf } from './terms';

/** So many of the best files are read, to see whether the words stand together in them. */
const MIN_CANDIDATES = 15;
const MAX_TEXT_LENGTH = 160;

export interface SearchResult {
  readonly file: string;
  readonly line: number;
  /** Null where the match is in no symbol. */
  readonly symbol: string | null;
  /** The class or type that the symbol belongs to. */
  readonly owner?: string;
  /** The symbol's signature, or the matching line. */
  readonly text: string;
  /** Up to 1, which is for a file that is the best for every phrasing. */
  readonly score: number;
}

/** The best symbol of each of the best files, best first. */
export async function search(
  index: SearchIndex,
  phrasings: readonly string[],
  limit: number,
): Promise<SearchResult[]> {
  const rankings: SearchResult[][] = [];
  for (const phrasing of phrasings) {
    const ranking = await rank(index, phrasing, limit);
    if (ranking.length > 0) rankings.push(ranking);
  }
  return [...grouped(rankings.flat(), ({ file }) => [file]).values()]
    .map((results) => {
      const best = results.reduce((a, b) => (b.score > a.score ? b : a));
      const mean = results.reduce((sum, { score }) => sum + score, 0) / rankings.length;
      // Agreement counts, and so does the one phrasing that has hit on the code's own words.
      return { ...best, score: (best.score + mean) / 2 };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map((result) => ({ ...result, score: Number(result.score.toPrecision(3)) }));
}

/** Arguments that are all single words are one question that was typed without quotes. */
export function phrasingsOf(args: readonly string[]): readonly string[] {
  return args.some((arg) => /\S\s+\S/.test(arg)) ? args : [args.join(' ')];
}

async function rank(index: SearchIndex, phrasing: string, limit: number): Promise<SearchResult[]> {
  const query = queryOf(phrasing);
  const { files, weights } = rankFiles(index.entries, query, Math.max(limit, MIN_CANDIDATES));
  const parsed = await entriesOf(index, new Set(files.map(({ path }) => path).filter(languageOf)));
  const entries = new Map(parsed.map((entry) => [entry.path, entry]));
  const names = [...query.only, ...query.identifiers];
  const results = files.flatMap(({ path, score, passageWeight }) => {
    const [text, entry] = [readSource(index.project, path) ?? '', entries.get(path)];
    const symbols = entry ? symbolsOf(entry) : isProse(path) ? [] : likelySymbols(text);
    const passage = bestPassage(text, symbols, weights, names);
    // The index has only the words' hashes, and two words may share one.
    if (passage.score === 0 && !isInPath(query, path) && !query.only.some((name) => text.includes(name)))
      return [];
    return {
      file: path,
      line: passage.line,
      symbol: passage.symbol?.name ?? null,
      owner: passage.symbol?.owner,
      text: clip(oneLine(passage.text), MAX_TEXT_LENGTH),
      score: score + passageWeight * passage.score,
    };
  });
  const top = results.reduce((most, { score }) => Math.max(most, score), 0);
  return results.map((result) => ({ ...result, score: result.score / top }));
}

function isInPath({ terms }: Query, path: string): boolean {
  const words = [path.toLowerCase(), ...termsOf(path)].join(' ');
  return terms.some((term) => words.includes(term));
}
