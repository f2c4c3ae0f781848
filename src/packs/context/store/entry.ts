import { outlineOf, type Outline } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import { objectId } from '../../../platform/git/object-id';
import { sourceOf } from '../files/read';
import { countTerms, termFor } from '../search/terms';
import { packSymbols, unpackSymbols } from './packed-symbols';

/** What the index knows of a file. The bulky parts are strings, which load far faster than objects. */
export interface IndexEntry extends Omit<Outline, 'symbols'> {
  readonly path: string;
  /** The id that git gives to the same bytes. */
  readonly blob: string;
  readonly lines: number;
  /** Packed, for `symbolsOf`. */
  readonly symbols: string;
  /** Each term as ` stem:count`. */
  readonly terms: string;
  /** The same for the names that the file defines. */
  readonly names: string;
  readonly hasOwnTests: boolean;
}

/** Nothing, for a file that is binary, generated, empty or too large. */
export function entryOf(path: string, bytes: Buffer | undefined, maxLength?: number): IndexEntry | undefined {
  const text = sourceOf(path, bytes, maxLength);
  if (!bytes || text === undefined) return undefined;
  const { symbols, ...outline } = outlineOf(path, text);
  return {
    ...outline,
    path,
    blob: blobOf(bytes),
    lines: text.trimEnd().split('\n').length,
    symbols: packSymbols(symbols),
    terms: listed(countTerms(text)),
    names: listed(countTerms(symbols.map(({ name }) => name).join(' '))),
    hasOwnTests: /#\[(?:cfg\(test\)|test\])|import\.meta\.vitest/.test(text),
  };
}

export function blobOf(bytes: Buffer): string {
  return objectId('blob', bytes);
}

export function symbolsOf(entry: IndexEntry): CodeSymbol[] {
  return unpackSymbols(entry.symbols);
}

export function termsIn({ terms }: IndexEntry): string[] {
  return terms.match(/[^ :]+(?=:)/g) ?? [];
}

/** Whether the file has this name, or one with the same stem. */
export function mentions({ terms }: IndexEntry, name: string): boolean {
  return terms.includes(` ${termFor(name) ?? ''}:`);
}

function listed(counts: ReadonlyMap<string, number>): string {
  return Array.from(counts, ([term, count]) => ` ${term}:${count}`).join('');
}
