import type { CodeSymbol } from '../../../formats/code/symbols';
import { isDeclaration, isExample, isTest } from '../files/kinds';
import { dependents, importsIn } from '../graph/imports';
import { updateSearchIndex } from '../search/documents';
import { queryOf } from '../search/query';
import { search } from '../search/search';
import { termFor, termsOf } from '../search/terms';
import { symbolsOf, termsIn, type IndexEntry } from '../store/entry';
import type { Index } from '../store/update';

const MAX_FILES = 1000;
const MAX_FOUND_FILES = 20;
const KIND_WEIGHTS = { class: 1.2, function: 1, type: 0.8, module: 0.5, value: 0.5 };

export interface RankedSymbol {
  readonly file: string;
  /** Or, in a file without symbols, the line that matched. */
  readonly symbol: Pick<CodeSymbol, 'line' | 'signature' | 'owner'> & Partial<CodeSymbol>;
  readonly worth: number;
}

/** The symbols of these files: first the public ones that most other files import and name. */
export function byUse(index: Index, entries: readonly IndexEntry[]): RankedSymbol[] {
  const counts = dependents(importsIn(index));
  const mentions = mentionCounter(index);
  const interest = ({ name, line, lastLine }: CodeSymbol): number =>
    1 + Math.log10(1 + mentions(name)) / 4 + Math.log10(1 + lastLine - line) / 3;
  return entries
    .map((entry) => {
      const users = counts.get(entry.path) ?? 0;
      const isAside = isTest(entry.path) || isExample(entry.path) || isDeclaration(entry.path);
      // Size stands for the files that do the work and that few import.
      return {
        entry,
        weight: (Math.log2(2 + users) + Math.log2(1 + entry.lines / 100)) * (isAside ? 0.1 : 1),
      };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_FILES)
    .flatMap(({ entry, weight }) => weighed(entry, weight, interest));
}

/** The symbols of the files that answer a question: first the ones found, then those with its words in their names. */
export async function byRelevance(index: Index, question: string): Promise<RankedSymbol[]> {
  const asked = new Set(queryOf(question).terms);
  const words = await updateSearchIndex(index.project, { files: index.paths });
  const results = await search(words, [question], MAX_FOUND_FILES);
  return results.flatMap(({ file, line, symbol, text, score }) => {
    const entry = index.entries.find(({ path }) => path === file);
    const interest = (each: CodeSymbol): number =>
      each.line === line ? 10 : 1 + termsOf(each.name).filter((term) => asked.has(term)).length;
    const isParsed = symbol !== null && Boolean(entry?.symbols);
    const matched = isParsed ? [] : [{ file, symbol: { line, signature: text }, worth: 3 * score ** 3 }];
    return [...matched, ...(entry ? weighed(entry, score ** 3, interest) : [])];
  });
}

/** Each further symbol of a file is worth less, so that no file crowds out the rest. */
function weighed(
  entry: IndexEntry,
  weight: number,
  interest: (symbol: CodeSymbol) => number,
): RankedSymbol[] {
  return symbolsOf(entry)
    .map((symbol) => {
      const isOpen = symbol.isPublic && !symbol.name.startsWith('_');
      return {
        symbol,
        worth: interest(symbol) * KIND_WEIGHTS[symbol.kind] * (isOpen ? 1 : 0.3) * (symbol.owner ? 0.8 : 1),
      };
    })
    .sort((a, b) => b.worth - a.worth)
    .map(({ symbol, worth }, rank) => ({
      file: entry.path,
      symbol,
      worth: (weight * worth) / (1 + rank / 6),
    }));
}

/** In how many files of a sample a name occurs. */
function mentionCounter({ entries }: Index): (name: string) => number {
  const step = Math.ceil(entries.length / MAX_FILES);
  const counts = new Map<string, number>();
  for (const entry of entries.filter((_, index) => index % step === 0))
    for (const term of termsIn(entry)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return (name) => counts.get(termFor(name) ?? '') ?? 0;
}
