// Most frontmatter is a few plain lines, which js-yaml reads five times as fast as the yaml library.
// It stops at the first fault and knows fewer ranges, so whatever is not plain is left to yaml-tree.ts.
import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from 'js-yaml';
import { attempt } from '../platform/errors';
import type { Span } from '../platform/text';
import type { Member, ScalarTree, Tree } from './tree';

/** Where the libraries differ: odd white space, the markers of documents and keys, merges, and huge numbers. */
const UNUSUAL = /[^\S \r\n]|\r(?!\n)|^[-.]{3}|^%|^[ -]*[?:]|<<|[\d.]e\+?\d{3}|[\da-f]{200}/im;
/** Between values. A comment there would count towards the range of a block. */
const NOT_A_GAP = /[^\s:,-]/;
const BLOCK_HEADER = /: +(?=[|>]-? *\r?\n *\S)/y;
const FLOW_END = /[ ,]*[\]}]/y;
const VALUE_END = /(?= *([:,\]}\r\n]|$))/y;
const MAX_DEPTH = 10;

/** The tree that the yaml library would give, for a table that is valid and plain. */
export function parsePlainYaml(text: string, spanOf: (start: number, end: number) => Span): Tree | undefined {
  return UNUSUAL.test(text) ? undefined : attempt(() => treeOf(text, spanOf));
}

function treeOf(text: string, spanOf: (start: number, end: number) => Span): Tree {
  const events = parseEvents(text, { maxDepth: MAX_DEPTH });
  let next = 1;
  /** How far the text is accounted for. */
  let offset = 0;

  function value(isInFlow: boolean): Tree {
    const event = events[next++];
    expect(event !== undefined && 'tagStart' in event && event.tagStart < 0 && event.anchorStart < 0);
    if (event.type === EVENT_ID.SCALAR) return scalar(event);
    const isFlow = event.style === COLLECTION_STYLE.FLOW;
    const isTable = event.type === EVENT_ID.MAPPING;
    expect(isFlow ? text[event.start] === (isTable ? '{' : '[') : !isInFlow);
    skipTo(event.start);
    if (isFlow) offset++;
    const items: Tree[] = [];
    while (events[next]?.type !== EVENT_ID.POP) items.push(value(isFlow));
    next++;
    if (isFlow) expect(isOneLine(event.start, skip(FLOW_END)));
    if (isFlow) skip(VALUE_END);
    const { start, end } = spanOf(event.start, offset);
    return isTable
      ? { type: 'object', start, end, members: paired(items) }
      : { type: 'array', start, end, items };
  }

  function scalar(event: ScalarEvent): Tree {
    const { style, valueStart, valueEnd } = event;
    const isPlain = style === SCALAR_STYLE.PLAIN;
    const quote = Number(style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED);
    expect(valueStart >= 0 && (!quote || isOneLine(valueStart, valueEnd)));
    const first = isPlain || quote ? skipTo(valueStart - quote) : skip(BLOCK_HEADER);
    offset = valueEnd + quote;
    if (quote) skip(VALUE_END);
    const written = getScalarValue(text, event);
    const resolved = isPlain ? CORE_SCHEMA.resolveImplicitScalarTag(written).value : written;
    const { start, end } = spanOf(first, offset);
    return { type: 'scalar', start, end, value: resolved as ScalarTree['value'] };
  }

  function skip(pattern: RegExp): number {
    pattern.lastIndex = offset;
    expect(pattern.test(text));
    return (offset = pattern.lastIndex);
  }

  function skipTo(position: number): number {
    expect(position >= offset && !NOT_A_GAP.test(text.slice(offset, position)));
    return (offset = position);
  }

  const isOneLine = (start: number, end: number): boolean => !text.slice(start, end).includes('\n');

  const root = value(false);
  expect(root.type === 'object' && text.slice(offset).trim() === '');
  return root;
}

function paired(items: readonly Tree[]): Member[] {
  const members: Member[] = [];
  for (let index = 0; index < items.length; index += 2) {
    const key = items[index];
    const value = items[index + 1];
    expect(key?.type === 'scalar' && value !== undefined);
    members.push({ key: String(key.value), keySpan: { start: key.start, end: key.end }, value });
  }
  return members;
}

function expect(isPlain: boolean): asserts isPlain {
  if (!isPlain) throw new Error('This YAML is not plain.');
}
