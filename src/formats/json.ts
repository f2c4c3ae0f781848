import { parseTree, printParseErrorCode, visit, type Node, type ParseError } from 'jsonc-parser';
import { attempt } from '../platform/errors';
import type { Span } from '../platform/text';
import {
  MAX_NESTING,
  type Member,
  type Parsed,
  type ScalarTree,
  type SyntaxProblem,
  type Tree,
} from './tree';

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: 'JSON allows no comments',
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a name in double quotes is missing',
  UnexpectedEndOfString: 'a string is not closed',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  EndOfFileExpected: 'there is text after the end',
};

/** Parses strict JSON, and carries on past faults so that a broken file still shows what it holds. */
export function parseJson(text: string, { allowsComments = false } = {}): Parsed {
  if (!isShallow(text)) {
    const message = `it nests deeper than Tackle's limit of ${MAX_NESTING} levels`;
    return { root: undefined, problem: { start: 0, end: 1, message } };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: !allowsComments, allowEmptyContent: true });
  return { root: root && toTree(root), problem: errors[0] && describe(text, errors[0]) };
}

/** The value of a JSON text, or nothing if it is not JSON. */
export function jsonValue(text: string): unknown {
  // To throw is slow, and most text gives itself away at once.
  return /^\s*[-\d{["tfn]/.test(text) ? attempt((): unknown => JSON.parse(text)) : undefined;
}

function isShallow(text: string): boolean {
  let depth = 0;
  const enter = (): void => {
    if (++depth > MAX_NESTING) throw new RangeError();
  };
  const leave = (): void => {
    depth--;
  };
  attempt(
    () =>
      void visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave }),
  );
  return depth <= MAX_NESTING;
}

function describe(text: string, { error, offset, length }: ParseError): SyntaxProblem {
  if (text.startsWith('<<<<<<<', offset))
    return { start: offset, end: offset + length, message: 'git has left a merge conflict here' };
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(',') && /[\]}]/.test(text.charAt(offset))) {
    return { start: before.length - 1, end: before.length, message: 'JSON allows no trailing comma' };
  }
  return {
    start: offset,
    end: offset + length,
    message: PROBLEMS[printParseErrorCode(error)] ?? 'this is not JSON',
  };
}

function toTree(node: Node): Tree {
  const children = node.children ?? [];
  if (node.type === 'object') return { type: 'object', ...spanOf(node), members: children.flatMap(toMember) };
  if (node.type === 'array') return { type: 'array', ...spanOf(node), items: children.map(toTree) };
  return { type: 'scalar', ...spanOf(node), value: node.value as ScalarTree['value'] };
}

function toMember({ children: [key, value] = [] }: Node): Member[] {
  return key && value ? [{ key: String(key.value), keySpan: spanOf(key), value: toTree(value) }] : [];
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}
