import { fullName, symbolsByLine } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import { symbolsOf, type IndexEntry } from '../store/entry';
import type { Scorer } from './rank-files';
import { countTerms } from './terms';

const MAX_LINES = 40;
const AVERAGE_TERMS = 100;
/** Whoever types a name wants its definition before its uses. */
const DEFINITION_WEIGHT = 3;
const NAME_WEIGHT = 0.2;

export interface Passage {
  readonly symbol: CodeSymbol | undefined;
  /** The symbol's own line. Outside symbols, the line that matches best. */
  readonly line: number;
  readonly text: string;
  readonly score: number;
}

/** The part of a file that answers best: a symbol less those inside it, or a stretch of other lines. */
export function bestPassage(
  entry: IndexEntry,
  text: string,
  scorer: Scorer,
  names: readonly string[],
): Passage {
  const lines = text.split('\n');
  const owners = symbolsByLine(symbolsOf(entry), lines.length);

  let best = { start: 0, end: 1, score: 0 };
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const symbol = owners[start];
    while (end < lines.length && end - start < MAX_LINES && owners[end] === symbol) end++;
    const counts = countTerms([symbol?.owner, ...lines.slice(start, end)].join('\n'));
    const size = [...counts.values()].reduce((sum, count) => sum + count, 0) / AVERAGE_TERMS;
    const match = scorer(counts, size) + (symbol ? NAME_WEIGHT * scorer(countTerms(fullName(symbol)), 1) : 0);
    const score = symbol && names.includes(symbol.name) ? DEFINITION_WEIGHT * match : match;
    if (score > best.score) best = { start, end, score };
  }

  const symbol = owners[best.start];
  if (symbol) return { symbol, line: symbol.line, text: symbol.signature, score: best.score };
  const scores = lines.slice(best.start, best.end).map((line) => scorer(countTerms(line), 1));
  const row = best.start + scores.indexOf(Math.max(...scores));
  return { symbol, line: row + 1, text: lines[row] ?? '', score: best.score };
}
