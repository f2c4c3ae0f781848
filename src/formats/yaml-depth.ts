// The yaml library recurses once for each level. If it meets the end of the stack within a pattern, Node itself aborts.
import { Lexer, Parser } from 'yaml';
import type { Span } from '../platform/text';

const MAX_SAFE_DEPTH = 300;
const TOP_KEY = /^[\w-]+:(?=\s)/gm;

/** The text with blanks in place of each value that nests too deep to parse, and where the first was. */
export function withoutDeepValues(text: string): { text: string; tooDeep?: Span } {
  const first = deepValueIn(text);
  if (!first) return { text };
  const rest = blanked(text, first);
  const second = deepValueIn(rest);
  return { text: second ? blanked(rest, { start: second.start, end: text.length }) : rest, tooDeep: first };
}

/** From the key at the top that it is under, to the next one. */
function deepValueIn(text: string): Span | undefined {
  if ((text.match(/[-:?[{]/g)?.length ?? 0) < MAX_SAFE_DEPTH / 2) return undefined;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length <= MAX_SAFE_DEPTH) continue;
    const keys = Array.from(
      text.matchAll(TOP_KEY),
      ({ 0: key, index }) => [index, index + key.length] as const,
    );
    const start = keys.findLast(([, end]) => end < parser.offset)?.[1] ?? 0;
    return { start, end: keys.find(([index]) => index >= parser.offset)?.[0] ?? text.length };
  }
  return undefined;
}

function blanked(text: string, { start, end }: Span): string {
  return text.slice(0, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ') + text.slice(end);
}
