// What can be said while a large project is still being indexed.
import { readBytes } from '../files/read';
import { documentOf, type Document } from './documents';
import { queryOf } from './query';
import { search, type SearchResult } from './search';

const READING_MS = 400;
const RESULTS = 5;
/** A stem's last letters may not be in the word: `queri`. */
const PREFIX_LENGTH = 4;

/** Searches what is indexed, and for a moment those other files whose paths have most of the question's words. */
export async function firstResults(
  project: string,
  phrasings: readonly string[],
  unread: readonly string[],
  indexed: readonly Document[],
): Promise<{ results: SearchResult[]; searched: number }> {
  const words = phrasings
    .flatMap((phrasing) => queryOf(phrasing).concepts)
    .filter(({ weight }) => weight === 1)
    .map(
      ({ terms }) => new RegExp([...terms.keys()].map((term) => term.slice(0, PREFIX_LENGTH)).join('|'), 'i'),
    );
  const likeliest = unread
    .map((path) => ({ path, found: words.filter((word) => word.test(path)).length }))
    .sort((a, b) => b.found - a.found);
  const entries = [...indexed];
  const deadline = Date.now() + READING_MS;
  for (const { path } of likeliest) {
    const document = documentOf(path, readBytes(project, path));
    if (document) entries.push(document);
    if (Date.now() > deadline) break;
  }
  const paths = [...unread, ...indexed.map(({ path }) => path)];
  const results = await search({ project, paths, entries, leftOut: [], gone: [] }, phrasings, RESULTS);
  return { results, searched: entries.length };
}
