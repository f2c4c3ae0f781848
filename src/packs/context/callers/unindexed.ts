// Code that is kept out of the index can still call a symbol, and breaks when that changes.
import { decode } from '../../../platform/text-file';
import { isIndexable, isTacklesOwn, whyNotIndexable } from '../files/kinds';
import type { Omission } from '../files/left-out';
import { MAX_UNINDEXED_LENGTH, readBytes, whyNoSource } from '../files/read';
import { entryOf } from '../store/entry';
import type { Index } from '../store/update';
import { isCode } from './uses';

export function isSearched(path: string): boolean {
  return isIndexable(path) || (whyNotIndexable(path) === 'vendored' && !isTacklesOwn(path));
}

/** The index, with those vendored and large source files that have one of these words. Only they are parsed. */
export function withUnindexed(index: Index, words: readonly string[]): Index {
  const { project } = index;
  const [paths, entries] = [new Set(index.paths), [...index.entries]];
  const leftOut: Omission[] = [];
  for (const omission of index.leftOut.filter(({ path, reason }) => isCode(path) || reason === 'submodule')) {
    const { path } = omission;
    if (omission.reason !== 'vendored' && omission.reason !== 'too-large') {
      leftOut.push(omission);
      continue;
    }
    paths.add(path);
    const bytes = readBytes(project, path, MAX_UNINDEXED_LENGTH);
    const text = bytes && decode(path, bytes).text;
    if (text !== undefined && !words.some((word) => text.includes(word))) continue;
    const entry = entryOf(path, bytes, MAX_UNINDEXED_LENGTH);
    const reason = entry ? undefined : whyNoSource(project, path, bytes, MAX_UNINDEXED_LENGTH);
    if (entry) entries.push(entry);
    if (reason) leftOut.push({ path, reason });
  }
  return { project, paths: [...paths], entries, leftOut };
}
