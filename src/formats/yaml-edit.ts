// Edits that set or remove one key of a YAML text, and leave every other byte alone.
// The library's own documents would not do: they are written out anew, in its layout.
import { stringify } from 'yaml';
import { endOfLine, lineEndOf, startOfLine, withLineEnds, type Edit, type Span } from '../platform/text';
import { removeChild } from './json-edit';
import { isFlow, type Member, type ObjectTree, type Tree } from './tree';

const DEFAULT_INDENT = 2;

/** A file, and the YAML that was parsed in it. */
export interface YamlDocument {
  readonly text: string;
  readonly root: Tree | undefined;
  /** Of frontmatter: the start of the line that closes it. A new key at the top level goes above that. */
  readonly end?: number;
  /** For a format that takes a key in several spellings. */
  readonly normalizeKey?: (key: string) => string;
}

export type YamlValue = string | boolean | readonly string[];

interface YamlStyle {
  /** Writes a list with one item to a line, where the table is not in braces. */
  readonly isBlockList?: boolean;
  /** Keeps a comment such as `#note` behind a text from being read as more of it. */
  readonly isQuoted?: boolean;
}

interface Setting extends YamlStyle {
  readonly keys: readonly string[];
  readonly value: YamlValue;
}

/** Adds the tables on the way that are missing. Nothing, if something else is in the way, or an alias shares the value. */
export function setYamlKey(
  document: YamlDocument,
  keys: readonly string[],
  value: YamlValue,
  style: YamlStyle = {},
): Edit | undefined {
  const { text, root, end = text.length } = document;
  const setting = { keys, value, ...style };
  const edit =
    root?.type === 'object'
      ? setIn(document, root, setting, DEFAULT_INDENT)
      : !root || isEmpty(root)
        ? linesAbove(text, end, blockLines(setting, 0, DEFAULT_INDENT))
        : undefined;
  return edit && { ...edit, text: withLineEnds(edit.text, lineEndOf(text)) };
}

/** Takes a key out of the top level, but not its comments. Nothing, if an alias shares its value. */
export function removeYamlKey(document: YamlDocument, key: string): Edit | undefined {
  const { text, root } = document;
  const member = root?.type === 'object' ? ownMember(document, root, key) : undefined;
  if (root?.type !== 'object' || !member) return insertion(0, '');
  const old = writtenValue(text, member);
  if (!old || isShared(text, old)) return undefined;
  if (isFlow(text, root))
    return commentsIn(text, root, root).length > 0 ? undefined : removeChild(root, member.value);
  const start = startOfLine(text, member.keySpan.start);
  const comments = commentsIn(text, { ...old, end: endOfLine(text, old.end) }, member.value);
  const indent = text.slice(start, member.keySpan.start);
  return {
    start,
    end: text.indexOf('\n', old.end) + 1 || text.length,
    text: comments.map((comment) => indent + comment + lineEndOf(text)).join(''),
  };
}

/** `step` is how far this table is indented below its parent, which new tables copy. */
function setIn(document: YamlDocument, table: ObjectTree, setting: Setting, step: number): Edit | undefined {
  const { text, root, end } = document;
  const [key = '', ...keys] = setting.keys;
  const indent = indentAt(text, table.start);
  const member = ownMember(document, table, key);
  if (!member) {
    if (isFlow(text, table))
      return insertion(table.start + 1, flowMember(setting) + (table.members.length > 0 ? ', ' : ''));
    const lines = blockLines(setting, indent, step);
    return table === root && end !== undefined
      ? linesAbove(text, end, lines)
      : linesBelow(text, table.end, lines);
  }
  const { value } = member;
  const old = writtenValue(text, member);
  if (!old) return undefined;
  if (keys.length > 0 && value.type === 'object') {
    if (text[value.start] === '*' || isShared(text, { ...old, end: value.start })) return undefined;
    return setIn(document, value, { ...setting, keys }, indentAt(text, value.start) - indent || step);
  }
  if (isShared(text, old) || (keys.length > 0 && (value.type !== 'scalar' || value.value !== null)))
    return undefined;
  const rest = { ...setting, keys };
  if (isFlow(text, table))
    return commentsIn(text, old, value).length > 0
      ? undefined
      : replacing(text, member, old, ` ${flowValue(rest)}`);
  const written = blockValue(rest, indent, step);
  // A comment behind a key that has no value stays with the key.
  if (old.start === old.end && written.startsWith('\n')) return linesBelow(text, old.end, written.slice(1));
  return replacing(text, member, old, written);
}

function replacing(text: string, { keySpan, value }: Member, old: Span, written: string): Edit {
  if (
    /^ +$/.test(text.slice(old.start, value.start)) &&
    written.startsWith(' ') &&
    !text.slice(old.start, old.end).includes('#')
  )
    return { start: value.start, end: old.end, text: written.slice(1) };
  // Comments amid the old value cannot stay where they are, so they move above its key.
  const lead = `\n${' '.repeat(indentAt(text, keySpan.start))}`;
  const kept = commentsIn(text, old, value).map((comment) => comment + lead);
  return {
    start: keySpan.start,
    end: old.end,
    text: kept.join('') + text.slice(keySpan.start, old.start) + written,
  };
}

/** One that `<<` brings in is written elsewhere, and a key of the table's own overrides it. */
function ownMember(
  { normalizeKey = String }: YamlDocument,
  table: ObjectTree,
  key: string,
): Member | undefined {
  const holds = ({ start, end }: Span, { keySpan }: Member): boolean =>
    start <= keySpan.start && keySpan.start < end;
  return table.members.findLast(
    (member) =>
      normalizeKey(member.key) === normalizeKey(key) &&
      holds(table, member) &&
      !table.members.some(({ value }) => holds(value, member)),
  );
}

/** From behind a key's colon to the end of its value. Nothing, for a key without one, as in `{a, b}`. */
function writtenValue(text: string, { keySpan, value }: Member): Span | undefined {
  const colon = /^[ \t]*:/.exec(text.slice(keySpan.end))?.[0];
  if (!colon) return undefined;
  const start = keySpan.end + colon.length;
  // An empty value may still have an anchor or a tag.
  const marks = /^(?:[ \t]+[&!][^\s,\]}]*)*/.exec(text.slice(start))?.[0] ?? '';
  return { start, end: isEmpty(value) ? start + marks.length : value.end };
}

/** Whether an anchor in the span has an alias. */
function isShared(text: string, { start, end }: Span): boolean {
  const anchors = text.slice(start, end).matchAll(/(?<![^\s,[{])&([^\s,[\]{}]+)/g);
  return Array.from(anchors).some(([, name = '']) => text.includes(`*${name}`));
}

/** Those in `span`, which has no keys or values but the ones of `tree`. */
function commentsIn(text: string, span: Span, tree: Tree): string[] {
  const tokensOf = (each: Tree): Span[] => {
    if (each.type === 'array' && text[each.start] !== '*') return each.items.flatMap(tokensOf);
    if (each.type === 'object' && text[each.start] !== '*')
      return each.members.flatMap(({ keySpan, value }) => [keySpan, ...tokensOf(value)]);
    // The first line of a block scalar may have a comment.
    const start = /[|>]/.test(text.charAt(each.start)) ? endOfLine(text, each.start) : each.start;
    return isEmpty(each) ? [] : [{ start, end: each.end }];
  };
  const tokens = tokensOf(tree).filter(({ start }) => start >= span.start);
  return [span.start, ...tokens.map(({ end }) => end)].flatMap(
    (start, index) => text.slice(start, tokens[index]?.start ?? span.end).match(/#.*/g) ?? [],
  );
}

function isEmpty({ start, end }: Tree): boolean {
  return end <= start;
}

function indentAt(text: string, offset: number): number {
  return text.slice(startOfLine(text, offset), offset).search(/[^ ]|$/);
}

function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

function linesAbove(text: string, offset: number, lines: string): Edit {
  return insertion(offset, startOfLine(text, offset) === offset ? `${lines}\n` : `\n${lines}`);
}

function linesBelow(text: string, offset: number, lines: string): Edit {
  return insertion(endOfLine(text, offset), `\n${lines}`);
}

function blockLines(
  { keys: [key = '', ...keys], ...setting }: Setting,
  indent: number,
  step: number,
): string {
  return `${' '.repeat(indent)}${inline(key)}:${blockValue({ ...setting, keys }, indent, step)}`;
}

/** What follows the colon of a key at `indent`. */
function blockValue(setting: Setting, indent: number, step: number): string {
  const { keys, value, isBlockList, isQuoted } = setting;
  if (keys.length > 0) return `\n${blockLines(setting, indent + step, step)}`;
  return isBlockList && typeof value === 'object' && value.length > 0
    ? value.map((item) => `\n${' '.repeat(indent + step)}- ${inline(item)}`).join('')
    : ` ${isQuoted ? JSON.stringify(value) : inline(value)}`;
}

function flowMember({ keys: [key = '', ...keys], value }: Setting): string {
  return `${flowValue({ keys: [], value: key })}: ${flowValue({ keys, value })}`;
}

/** In brackets more characters need quotes, so the value is written as a list's item. */
function flowValue(setting: Setting): string {
  return setting.keys.length > 0 ? `{${flowMember(setting)}}` : inline([setting.value]).slice(1, -1);
}

function inline(value: unknown): string {
  return stringify(value, {
    lineWidth: 0,
    blockQuote: false,
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    doubleQuotedMinMultiLineLength: Infinity,
    defaultStringType: String(value).includes('\n') ? 'QUOTE_DOUBLE' : 'PLAIN',
  }).slice(0, -'\n'.length);
}
