// What the host does to YAML that does not parse, before it tries once more. The repair can also break what
// was valid: it quotes the `|` that opens a block.
import type { Edit } from '../platform/text';
import { parseYaml, type YamlSource } from './yaml-tree';

const LEADING_TABS = /(?<=^|\n)\t+/g;
const TOP_LEVEL_VALUE = /(?<=^|\n)([a-zA-Z_-]+:[^\S\r\n]+)(\S.*)(?=\r?\n|$)/g;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;
/** Values that may be meant as YAML syntax. On a line that ends in CRLF, one of them stops all quoting. */
const AMBIGUOUS = /(^|\s)#|^[&!|>"']|^\*\w|^\[.*[^\]\s]\s*$|^\{([^}]*|.*\}\s*)$/;

interface Repaired extends YamlSource {
  /** Whether it quoted the first line of a value that goes on below. */
  readonly splitsValue: boolean;
}

/** Turns leading tabs into spaces, and quotes top-level values that hold one of YAML's special characters. */
export function repair(excerpt: YamlSource): Repaired {
  const quotes = quoteEdits(excerpt.text);
  const edits = [...tabEdits(excerpt.text), ...quotes].sort((a, b) => a.start - b.start);
  const splitsValue = quotes.some(({ end }) => /^\s*?\n[ \t]+\S/.test(excerpt.text.slice(end)));
  return { ...rewrite(excerpt, edits), splitsValue };
}

function tabEdits(text: string): Edit[] {
  return Array.from(text.matchAll(LEADING_TABS), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
    text: '  '.repeat(length),
  }));
}

function quoteEdits(text: string): Edit[] {
  const values = Array.from(
    text.matchAll(TOP_LEVEL_VALUE),
    ({ 0: line, 1: key = '', 2: value = '', index }) => ({
      start: index + key.length,
      end: index + line.length,
      value,
    }),
  ).filter(({ value }) => SPECIAL.test(value) && !isComplete(value));
  if (values.some(({ value, end }) => text[end] === '\r' && AMBIGUOUS.test(value))) return [];
  return values
    .filter(({ value }) => !/^(["']).*\1$/.test(value))
    .map(({ start, end, value }) => ({ start, end, text: JSON.stringify(value) }));
}

/** Whether it is a valid quoted string or list as it stands. */
export function isComplete(value: string): boolean {
  return (
    /^["'[]/.test(value) &&
    parseYaml({ text: `key: ${value}`, origin: (offset) => offset }).errors.length === 0
  );
}

export function rewrite(excerpt: YamlSource, edits: readonly Edit[]): YamlSource {
  const origins: number[] = [];
  let [text, copied] = ['', 0];
  for (const edit of [...edits, { start: excerpt.text.length, end: excerpt.text.length, text: '' }]) {
    text += excerpt.text.slice(copied, edit.start) + edit.text;
    while (copied < edit.start) origins.push(copied++);
    while (origins.length < text.length) origins.push(edit.start);
    copied = edit.end;
  }
  return { text, origin: (offset) => excerpt.origin(origins[offset] ?? excerpt.text.length) };
}
