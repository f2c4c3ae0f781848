import { parseFenced } from '../../../formats/fenced';
import { parseFrontmatter } from '../../../formats/frontmatter';
import { editFile } from '../../../platform/file-change';
import { applyEdits, type Edit, type Span } from '../../../platform/text';
import { factsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import type { Fix } from '../rule';
import { definitionRule, lossOf } from './definition-rule';
import { folded, linesOf } from './edits';

/** A top-level key, and its value with all the lines up to the next key. */
const ENTRY = /^([\w-]+:[ \t]+)([^\s|>].*(?:\r?\n(?![\w-]+:\s|---|#).*)*)/gm;

interface Attempt extends Omit<Fix, 'changes'> {
  readonly edit: Edit;
}

export const frontmatterSyntax = definitionRule('frontmatter-syntax', function* (file) {
  const { problem, cutOff, block } = file.frontmatter;
  if (problem?.cause === 'toml')
    yield { severity: 'error', span: problem, message: `${lossOf(file)}: ${problem.message}.` };
  if (problem?.cause !== 'yaml' || !block || cutOff) return;
  const line = linesOf(file.source.text, { start: problem.start, end: problem.start });
  const hasHardSpace = file.source.text.slice(line.start, line.end).includes(':\u00a0');
  const fault = hasHardSpace ? 'a no-break space follows the colon' : problem.message;
  const message = `${lossOf(file)}, because the YAML is invalid: ${fault}.`;
  yield { severity: 'error', span: line, message, fixes: fixesFor(file, block, line) };
});

/** The first attempt after which this fault is gone, though there may be another further down. */
function fixesFor(file: Definition, block: Span, line: Span): Fix[] {
  const text = file.source.text.slice(0, block.end);
  const { syntax } = factsOf(file);
  const cures = ({ edit }: Attempt): boolean => {
    const edited = applyEdits(text, [edit]);
    const { problem } = typeof syntax === 'object' ? parseFenced(edited, syntax) : parseFrontmatter(edited);
    const nextLine = edited.indexOf('\n', edit.start + edit.text.length) + 1;
    return !problem || problem.start >= nextLine;
  };
  const attempts = [...addSpace(text, line), ...quoteEntry(text, line), ...quoteNested(text, line)];
  return attempts
    .filter(cures)
    .slice(0, 1)
    .map(({ edit, ...fix }) => ({ ...fix, changes: [editFile(file.source, edit)] }));
}

function addSpace(text: string, line: Span): Attempt[] {
  const [, key, colon] = /^(\s*[\w-]+)(:\u00a0|：\s*|:(?=\S))/.exec(text.slice(line.start, line.end)) ?? [];
  if (!key || !colon) return [];
  const start = line.start + key.length;
  return [{ title: 'Put ": " after the key', edit: { start, end: start + colon.length, text: ': ' } }];
}

function quoteEntry(text: string, line: Span): Attempt[] {
  return Array.from(text.matchAll(ENTRY))
    .filter(({ 0: entry, index }) => index <= line.start && line.start < index + entry.length)
    .map(({ 1: key = '', 2: value = '', index }) => quote(index + key.length, value));
}

function quoteNested(text: string, line: Span): Attempt[] {
  const [, lead, value] = /^(\s*(?:- )?[\w.-]+: +|\s*- )(\S.*)/.exec(text.slice(line.start, line.end)) ?? [];
  return lead && value ? [quote(line.start + lead.length, value)] : [];
}

function quote(start: number, written: string): Attempt {
  const value = written.trimEnd();
  const line = folded(value);
  const meant = /^"([^"]*)"?$/.exec(line)?.[1] ?? /^'(.*)'$/.exec(line)?.[1] ?? line;
  return {
    title: 'Put the value in quotes',
    edit: { start, end: start + value.length, text: JSON.stringify(meant) },
    // Further lines may be keys that slipped, and a bracket may open a list.
    needsReview: line !== value || /^["'[{]/.test(value),
  };
}
