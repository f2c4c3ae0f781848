// Edits that join or part members of JSON and YAML. They move text as it is written, with its indents and comments.
import { isDeepStrictEqual } from 'node:util';
import { endOfLine, startOfLine, applyEdits, lineEndOf, type Edit, type Span } from '../platform/text';
import { childrenOf, removeChild, type Container } from './json-edit';
import {
  isFlow,
  membersOf,
  plainValue,
  treesIn,
  versionsOf,
  hiddenIn,
  type Member,
  type ObjectTree,
  type Tree,
} from './tree';

/** Puts what `from`, a member of `parent`, holds into `into`. Nothing, unless they are lists, or tables of such. */
export function mergeMembers(
  text: string,
  parent: ObjectTree,
  from: Member,
  into: Member,
): Edit[] | undefined {
  // Twins keep the order that they are written in.
  const isTwin = from.key === into.key && parent.members.includes(into);
  const merged = isTwin ? joined(text, from, into) : joined(text, into, from);
  if (merged === undefined) return undefined;
  return [{ ...spanOf(text, into), text: merged }, removal(text, parent, from)];
}

/** Writes a list's item as the several objects that have run together in it. */
export function splitItem(text: string, item: ObjectTree): Edit[] | undefined {
  const [first] = childrenOf(item);
  if (!first) return undefined;
  const versions = versionsOf(item).map(({ members }) => members);
  const lead = text.slice(startOfLine(text, item.start), item.start);
  const lineEnd = lineEndOf(text);
  if (isFlow(text, item)) {
    const gaps = new Map(item.members.map((member, index) => [member, gapBefore(text, item, index)]));
    const tail = text.slice(item.members.at(-1)?.value.end, item.end);
    const written = (member: Member, index: number): string =>
      (index === 0 ? text.slice(item.start + 1, first.start) : (gaps.get(member) ?? '')) +
      textOf(text, member);
    const parts = versions.map((members) => `{${members.map(written).join(',')}${tail}`);
    return [
      { start: item.start, end: item.end, text: parts.join(lead.trim() ? ', ' : `,${lineEnd}${lead}`) },
    ];
  }
  if (!/^\s*- +$/.test(lead)) return undefined;
  const parts = versions.map((members) =>
    members.map((member) => textOf(text, member)).join(lineEnd + ' '.repeat(lead.length)),
  );
  return [{ start: item.start, end: endOfLine(text, item.end), text: parts.join(lineEnd + lead) }];
}

/** The text of `first`, with the entries of `second` after its own. */
function joined(text: string, first: Member, second: Member): string | undefined {
  const [a, b] = [first.value, second.value];
  if (isEmpty(b) || isSame(a, b)) return textOf(text, first);
  const by = shift(text, second.keySpan, first.keySpan);
  if (isEmpty(a)) {
    const value = text.slice(second.keySpan.end, spanOf(text, second).end);
    return text.slice(first.keySpan.start, first.keySpan.end) + indented(value, by);
  }
  if (a.type === 'scalar' || b.type !== a.type || (isFlow(text, a) && !isFlow(text, b))) return undefined;

  const own = new Map(membersOf(a).map((member) => [member.key, member]));
  const edits: Edit[] = [];
  let added = '';
  for (const [index, child] of childrenOf(b).entries()) {
    const member = b.type === 'object' ? b.members[index] : undefined;
    const twin = member && own.get(member.key);
    if (!twin) {
      added += isFlow(text, a)
        ? flowEntry(text, a, b, index, child, by)
        : blockEntry(text, a, b, index, child);
      continue;
    }
    const inner = joined(text, twin, member);
    if (inner === undefined) return undefined;
    own.delete(twin.key);
    edits.push({ ...spanOf(text, twin), text: inner });
    // A comment above the twin stays.
    const gap = gapBefore(text, b, index);
    if (/[#/]/.test(gap)) added += isFlow(text, a) ? gap : gap.trimEnd();
  }
  const { start, end } = spanOf(text, first);
  const last = isFlow(text, a) ? (childrenOf(a).at(-1)?.end ?? end) : end;
  const tail = isFlow(text, a) ? text.slice(childrenOf(b).at(-1)?.end, b.end - 1) : '';
  const moved = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return (
    applyEdits(text.slice(start, last), moved) +
    added +
    (tail.includes('/') ? tail : '') +
    text.slice(last, end)
  );
}

/** A child of `from`, as it is written after the last one of `into`. It starts a line if that one does. */
function flowEntry(
  text: string,
  into: Container,
  from: Container,
  index: number,
  child: Span,
  by: number,
): string {
  const own = gapBefore(text, from, index);
  const usual = /\r?\n[ \t]*$/.exec(
    gapBefore(text, into, (into.type === 'array' ? into.items : into.members).length - 1),
  )?.[0];
  const gap = usual && !own.trim() ? usual : indented(own, by);
  return `,${gap}${indented(text.slice(child.start, child.end), by)}`;
}

function blockEntry(text: string, into: Container, from: Container, index: number, child: Span): string {
  const written = text.slice(child.start, child.end);
  const indent = ' '.repeat(columnOf(text, into.start));
  if (isFlow(text, from)) return `${lineEndOf(text)}${indent}${from.type === 'array' ? '- ' : ''}${written}`;
  const lines = gapBefore(text, from, index) + text.slice(child.start, endOfLine(text, child.end));
  return indented(lines, shift(text, from, into));
}

/** The space and comments before a child, with no comma. In a block, from the end of the line above. */
function gapBefore(text: string, container: Container, index: number): string {
  const [previous, own] = [childAt(container, index - 1), childAt(container, index)];
  if (isFlow(text, container))
    return text
      .slice(previous?.end ?? container.start + 1, own?.start)
      .replace(/(\/\/.*|#.*|\/\*[^]*?\*\/)|,/g, '$1');
  if (previous) return text.slice(endOfLine(text, previous.end), own?.start);
  let start = startOfLine(text, container.start);
  while (start > 0 && /^\s*#/.test(text.slice(startOfLine(text, start - 1), start)))
    start = startOfLine(text, start - 1);
  return lineEndOf(text) + text.slice(start, own?.start);
}

function childAt(container: Container, index: number): Span | undefined {
  if (container.type === 'array') return container.items[index];
  const member = container.members[index];
  return member && { start: member.keySpan.start, end: member.value.end };
}

function removal(text: string, parent: ObjectTree, member: Member): Edit {
  if (isFlow(text, parent)) return removeChild(parent, member.value, text);
  const { start, end } = spanOf(text, member);
  // The first key of a list's item shares its line with the dash.
  const isAlone = !text.slice(startOfLine(text, start), start).trim();
  return isAlone
    ? { start: startOfLine(text, start), end: text.indexOf('\n', end) + 1, text: '' }
    : { start, end: end + text.slice(end).search(/\S|$/), text: '' };
}

/** A block takes the rest of its last line along, where a comment may be. */
function spanOf(text: string, { keySpan, value }: Member): Span {
  const isBlock = value.type !== 'scalar' && !isFlow(text, value);
  return { start: keySpan.start, end: isBlock ? endOfLine(text, value.end) : value.end };
}

function textOf(text: string, member: Member): string {
  const { start, end } = spanOf(text, member);
  return text.slice(start, end);
}

function isEmpty(tree: Tree): boolean {
  return tree.type === 'scalar' ? tree.value === null : childrenOf(tree).length === 0;
}

export function isSame(a: Tree, b: Tree): boolean {
  return (
    isDeepStrictEqual(plainValue(a), plainValue(b)) && [a, b].flatMap(treesIn).flatMap(hiddenIn).length === 0
  );
}

function indented(lines: string, by: number): string {
  return lines.replace(/\n([ \t]*)(?=\S|$)/g, (_, indent: string) =>
    by < 0 ? `\n${indent.slice(-by)}` : `\n${indent}${(indent[0] ?? ' ').repeat(by)}`,
  );
}

/** How far lines move that go from below one key to below another. */
function shift(text: string, from: Span, to: Span): number {
  const startsLine = ({ start }: Span): boolean =>
    /^[ \t-]*$/.test(text.slice(startOfLine(text, start), start));
  return startsLine(from) && startsLine(to) ? columnOf(text, to.start) - columnOf(text, from.start) : 0;
}

function columnOf(text: string, offset: number): number {
  return offset - startOfLine(text, offset);
}
