/** Offsets into a text, the end excluded. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A place in a file. Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Source {
  readonly path: string;
  readonly text: string;
}

export interface Edit extends Span {
  readonly text: string;
}

const lineStarts = new WeakMap<Source, number[]>();

export function locate(source: Source, offset: number): Location {
  const starts = lineStarts.get(source) ?? [0];
  lineStarts.set(source, starts);
  // Only as far as is asked for, which in most files is the first few lines.
  for (let start = starts.at(-1) ?? 0; start <= offset && start < Infinity; starts.push(start))
    start = source.text.indexOf('\n', start) + 1 || Infinity;
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return { file: source.path, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

export function startOfLine(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Before the line's CRLF or LF. */
export function endOfLine(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function withLineEnds(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** One line with no control characters, so that nobody's text can steer a terminal or reorder a row. */
export function oneLine(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

/** Names and file contents come from the project, and must not steer the terminal. */
export function inert(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatAge(timeMs: number): string {
  const minutes = Math.floor((Date.now() - timeMs) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${count(minutes, 'minute')} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? count(hours, 'hour') : count(Math.floor(hours / 24), 'day')} ago`;
}

/** One word for a POSIX shell. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
