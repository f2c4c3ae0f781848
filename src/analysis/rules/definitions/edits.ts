import { editFile } from '../../../platform/file-change';
import { lineEndOf, withLineEnds, type Edit, type Span } from '../../../platform/text';
import { memberOf, type Member } from '../../../formats/tree';
import type { Definition } from '../../inventory/model';
import { isSameWord } from '../nearest';
import type { Fix } from '../rule';

export function replaceFix(file: Definition, title: string, { start, end }: Span, text: string): Fix {
  return { title, changes: [editFile(file.source, { start, end, text })] };
}

/** A fix for a misspelt name. It is a guess unless only case or separators differ. */
export function respellFix(file: Definition, span: Span, typed: string, meant: string): Fix {
  return { ...replaceFix(file, `Change to ${meant}`, span, meant), needsReview: !isSameWord(typed, meant) };
}

/** A value that was written over several lines, as YAML reads it. */
export function folded(written: string): string {
  return written
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}

/** The whole lines that a span touches, without the last one's line end. */
export function linesOf(text: string, { start, end }: Span): Span {
  const rest = text.slice(end).search(/\r?\n|$/);
  return { start: start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, end: end + rest };
}

export function linesOfMember(text: string, { keySpan, value }: Member): Span {
  return linesOf(text, { start: keySpan.start, end: Math.max(keySpan.end, value.end) });
}

/** Adds lines at the end of the frontmatter. */
export function appendLines({ source: { text }, frontmatter: { block } }: Definition, lines: string): Edit {
  const start = text.lastIndexOf('\n', (block?.end ?? 0) - 1) + 1;
  return { start, end: start, text: withLineEnds(`${lines}\n`, lineEndOf(text)) };
}

/** Sets a key's value, whether or not the key is there. */
export function setKey(file: Definition, key: string, value: string): Edit {
  const text = `${key}: ${/^[a-z][\w-]*$/i.test(value) && !/^(true|false|null)$/i.test(value) ? value : JSON.stringify(value)}`;
  const member = memberOf(file.frontmatter.root, key);
  return member ? { ...linesOfMember(file.source.text, member), text } : appendLines(file, text);
}
