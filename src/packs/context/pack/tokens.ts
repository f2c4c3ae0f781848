const PIECE = /[A-Z]?[a-z]{1,6}|[A-Z]{1,3}|\d{1,3}| {2,}|[^ ]/gu;
const BYTES_PER_TOKEN = 3.5;

/**
 * An estimate that errs high, since each model counts in its own way: every piece of a word, every sign and every
 * two bytes of another script is a token. The estimate of a text is at most the sum of those of its lines.
 */
export function tokensIn(text: string): number {
  const pieces = (text.match(PIECE) ?? []).reduce(
    (sum, piece) => sum + (piece > '\x7f' ? Math.ceil(Buffer.byteLength(piece) / 2) : 1),
    0,
  );
  return Math.max(pieces, Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN));
}

export function tokensInLines(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + tokensIn(`${line}\n`), 0);
}
