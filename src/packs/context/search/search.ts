import { grouped } from '../../../platform/grouped';
import { clip, oneLine } from '../../../platform/text';
import { readSource } from '../files/read';
import type { Index } from '../store/update';
import { bestPassage } from './passages';
import { conceptsOf, namesIn } from './query';
import { rankFiles } from './rank-files';

/** So many of the best files are read, to see whether the words stand together in them. */
const MIN_CANDIDATES = 30;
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
export function search(index: Index, phrasings: readonly string[], limit: number): SearchResult[] {
  const rankings = phrasings
    .map((phrasing) => rank(index, phrasing, limit))
    .filter(({ length }) => length > 0);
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

function rank({ project, entries }: Index, phrasing: string, limit: number): SearchResult[] {
  const { files, scorer } = rankFiles(entries, conceptsOf(phrasing));
  const names = namesIn(phrasing);
  const results = files.slice(0, Math.max(limit, MIN_CANDIDATES)).map(({ entry, score, prior }) => {
    const passage = bestPassage(entry, readSource(project, entry.path) ?? '', scorer, names);
    return {
      file: entry.path,
      line: passage.line,
      symbol: passage.symbol?.name ?? null,
      owner: passage.symbol?.owner,
      text: clip(oneLine(passage.text), MAX_TEXT_LENGTH),
      score: score + prior * passage.score,
    };
  });
  const top = results.reduce((most, { score }) => Math.max(most, score), 0);
  return results.map((result) => ({ ...result, score: result.score / top }));
}
