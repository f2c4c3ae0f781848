import { fullName, symbolsByLine } from '../../../formats/code/outline';
import type { CodeSymbol } from '../../../formats/code/symbols';
import type { Columns } from './postings';
import { bm25, type Weights } from './scoring';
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
  /** That of the part that matches best, be it this one or not. */
  readonly score: number;
}

/** The part of a file that answers best: a symbol less those inside it, or a stretch of other lines. */
export function bestPassage(
  text: string,
  symbols: readonly CodeSymbol[],
  weights: Weights,
  names: readonly string[],
): Passage {
  const lines = text.split('\n');
  const owners = symbolsByLine(symbols, lines.length);
  const parts: { symbol: CodeSymbol | undefined; start: number; lines: string[] }[] = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const symbol = owners[start];
    while (end < lines.length && end - start < MAX_LINES && owners[end] === symbol) end++;
    parts.push({ symbol, start, lines: lines.slice(start, end) });
  }

  const byText = scoresOf(
    parts.map((part) => [part.symbol?.owner, ...part.lines].join('\n')),
    weights,
    true,
  );
  const byName = scoresOf(
    parts.map(({ symbol }) => (symbol ? fullName(symbol) : '')),
    weights,
  );
  const scores = byText.map((score, index) => score + NAME_WEIGHT * (byName[index] ?? 0));
  const favoured = parts.map(
    ({ symbol }, index) =>
      (scores[index] ?? 0) * (symbol && names.includes(symbol.name) ? DEFINITION_WEIGHT : 1),
  );
  const { symbol, start = 0, lines: own = [] } = parts[indexOfBest(favoured)] ?? {};
  const score = scores[indexOfBest(scores)] ?? 0;
  if (symbol) return { symbol, line: symbol.line, text: symbol.signature, score };
  const row = start + indexOfBest(scoresOf(own, weights));
  return { symbol, line: row + 1, text: lines[row] ?? '', score };
}

function scoresOf(texts: readonly string[], weights: Weights, byLength = false): number[] {
  const counts = texts.map(countTerms);
  const sizes = counts.map((each) =>
    byLength ? [...each.values()].reduce((sum, count) => sum + count, 0) / AVERAGE_TERMS : 1,
  );
  const columns: Columns = (term) => {
    const column = new Map<number, number>();
    counts.forEach((each, at) => each.has(term) && column.set(at, each.get(term) ?? 0));
    return column;
  };
  return [...bm25(weights, columns, new Float32Array(sizes))];
}

function indexOfBest(scores: readonly number[]): number {
  return scores.reduce((best, score, index) => (score > (scores[best] ?? 0) ? index : best), 0);
}
