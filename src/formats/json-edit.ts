// Edits that leave every other byte of a JSON text alone. jsonc-parser's `modify` does not: it reformats
// the lines next to a change, so adding an entry and removing it again gives a different file.
import { lineEndOf, type Edit, type Span } from '../platform/text';
import type { ArrayTree, ObjectTree, Tree } from './tree';

export type Container = ObjectTree | ArrayTree;

const DEFAULT_INDENT = '  ';

export function appendItem(text: string, array: ArrayTree, value: unknown): Edit {
  return append(text, array, '', value);
}

export function appendMember(text: string, object: ObjectTree, key: string, value: unknown): Edit {
  return append(text, object, `${JSON.stringify(key)}: `, value);
}

export function replaceValue(text: string, old: Tree, value: unknown): Edit {
  const wasOneLine = old.type !== 'scalar' && !text.slice(old.start, old.end).includes('\n');
  const rendered = wasOneLine ? JSON.stringify(value) : render(text, value, indentOfLine(text, old.start));
  return { start: old.start, end: old.end, text: rendered };
}

/** Takes `child` out of its container, with its key and comma. It undoes an append exactly. Given the `text`, it spares comments. */
export function removeChild(container: Container, child: Tree, text = ''): Edit {
  const children = childrenOf(container);
  const index = children.findIndex(({ end }) => end === child.end);
  const [previous, own, next] = [children[index - 1], children[index], children[index + 1]];
  const { start, end } = insideOf(container);
  const [before, after] = [
    text.slice(previous?.end ?? start, own?.start),
    text.slice(child.end, next?.start ?? end),
  ];
  const kept = /^\r?\n/.test(after) ? commentsIn(before).trimEnd() : commentsIn(before);
  // Behind a comment, it is the comma after the child that goes.
  if (previous && !(next && kept)) return { start: previous.end, end: child.end, text: kept };
  if (own && next) return { start: own.start, end: next.start, text: commentsIn(after) };
  return { start, end, text: commentsIn(before) + commentsIn(after) };
}

/** What must stay of the space between two values: nothing, unless it has a comment. */
function commentsIn(gap: string): string {
  return gap.includes('/') ? gap.replace(/(\/\/.*|\/\*[^]*?\*\/)|,/g, '$1') : '';
}

export function childrenOf(container: Container): readonly Span[] {
  return container.type === 'array'
    ? container.items
    : container.members.map(({ keySpan, value }) => ({ start: keySpan.start, end: value.end }));
}

/** What lies between a container's brackets. */
export function insideOf({ start, end }: Container): Span {
  return { start: start + 1, end: end - 1 };
}

function append(text: string, container: Container, prefix: string, value: unknown): Edit {
  const last = childrenOf(container).at(-1);
  if (last) {
    const gap = text.slice(text.slice(0, last.start).trimEnd().length, last.start);
    const rendered = gap.includes('\n')
      ? render(text, value, indentOfLine(text, last.start))
      : JSON.stringify(value);
    // A comment at the end of the last line stays on it.
    const remark = (gap.includes('\n') && /^[ \t]*\/\/.*/.exec(text.slice(last.end))?.[0]) || '';
    return { start: last.end, end: last.end + remark.length, text: `,${remark}${gap}${prefix}${rendered}` };
  }
  const lineEnd = lineEndOf(text);
  const outer = indentOfLine(text, container.start);
  const inner = outer + indentUnit(text);
  const { start, end } = insideOf(container);
  const rest = commentsIn(text.slice(start, end)) || lineEnd + outer;
  return { start, end, text: lineEnd + inner + prefix + render(text, value, inner) + rest };
}

/** `value` in the style of `text`, for a line that is indented by `indent`. */
function render(text: string, value: unknown, indent: string): string {
  const [lineEnd, unit] = [lineEndOf(text), indentUnit(text)];
  return JSON.stringify(value, null, '\t').replace(
    /\n(\t*)/g,
    (_, tabs: string) => lineEnd + indent + unit.repeat(tabs.length),
  );
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? DEFAULT_INDENT;
}

function indentOfLine(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}
