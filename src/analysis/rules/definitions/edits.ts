import type { Member } from '../../../formats/tree';
import { setYamlKey } from '../../../formats/yaml-edit';
import { editFile } from '../../../platform/file-change';
import { endOfLine, startOfLine, type Edit, type Span } from '../../../platform/text';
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
  return { start: startOfLine(text, start), end: endOfLine(text, end) };
}

export function linesOfMember(text: string, { keySpan, value }: Member): Span {
  return linesOf(text, { start: keySpan.start, end: Math.max(keySpan.end, value.end) });
}

/** The start of the line that closes the frontmatter. */
export function endOfFields({ source, frontmatter }: Definition): number {
  return startOfLine(source.text, frontmatter.block?.end ?? 0);
}

/** Sets a key's value, whether or not the key is there. */
export function setKey(file: Definition, key: string, value: string | boolean): Edit | undefined {
  const document = { text: file.source.text, root: file.frontmatter.root, end: endOfFields(file) };
  return setYamlKey(document, [key], value);
}
