import {
  isAlias,
  isMap,
  isScalar,
  parseDocument,
  type Alias,
  type Pair,
  type ParsedNode,
  type YAMLError,
} from 'yaml';
import type { Span } from '../platform/text';
import { MAX_NESTING, membersOf, type Member, type ScalarTree, type SyntaxProblem, type Tree } from './tree';
import { withoutDeepValues } from './yaml-depth';
import { parsePlainYaml } from './yaml-quick';

/** YAML that was taken from a file, and perhaps rewritten. */
export interface YamlSource {
  readonly text: string;
  /** Where an offset of `text` lies in the file. */
  origin(offset: number): number;
}

export interface YamlTree {
  readonly root: Tree | undefined;
  readonly errors: readonly SyntaxProblem[];
  /** Whether its aliases, written out, would take it past the limit. */
  readonly tooLong: boolean;
  /** The first value that was left out of `root` for nesting too deep. */
  readonly tooDeep?: Span;
}

/** The host's limit, in characters, with aliases written out. */
export const MAX_YAML_LENGTH = 64 * 1024;

const UNQUOTED_COLON = 'a value that holds a colon needs quotes';
const BAD_INDENT = 'the indentation does not line up';
const NOT_A_KEY = 'this is neither "key: value" nor indented below one';
const ERRORS: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: UNQUOTED_COLON,
  MULTILINE_IMPLICIT_KEY: NOT_A_KEY,
  BAD_DQ_ESCAPE: 'a backslash in double quotes must be doubled',
  BAD_INDENT,
  BAD_SCALAR_START: 'a value that starts with this character needs quotes',
  TAB_AS_INDENT: 'it is indented with a tab',
  UNEXPECTED_TOKEN: 'YAML expects no text here, so the whole value needs quotes',
  MULTIPLE_DOCS: 'there is text after "..."',
};

/** Parses YAML, and carries on past faults. An alias shares its anchor's tree, so nothing is ever expanded. */
export function parseYaml(excerpt: YamlSource): YamlTree {
  const root = parsePlainYaml(excerpt.text, (start, end) => spanIn(excerpt, start, end));
  return root ? { root, errors: [], tooLong: false, tooDeep: undefined } : parseAnyYaml(excerpt);
}

function spanIn(excerpt: YamlSource, start: number, end: number): Span {
  return {
    start: excerpt.origin(start),
    // The range of a block runs on to the next line.
    end: excerpt.origin(start + excerpt.text.slice(start, end).trimEnd().length),
  };
}

/** The slower way, which `parseYaml` must agree with. */
export function parseAnyYaml(excerpt: YamlSource): YamlTree {
  const { text, tooDeep: blanked } = withoutDeepValues(excerpt.text);
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, resolveKnownTags: false });
  const spanOf = (range: readonly [number, number, ...number[]]): Span => spanIn(excerpt, range[0], range[1]);
  const errors = document.errors
    .filter((error) => !isTolerated(error, text))
    .map((error) => ({ ...spanOf(error.pos), message: describe(error) }));
  const nul = text.indexOf('\0');
  if (nul >= 0) errors.push({ ...spanOf([nul, nul + 1]), message: 'it holds a NUL character' });
  const anchors = new Map<string, { tree?: Tree; length: number }>();
  let expandedLength = text.length;
  let tooDeep = blanked && spanOf([blanked.start, blanked.end]);

  function toTree(node: ParsedNode, depth: number): Tree {
    const span = spanOf(node.range);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) errors.push({ ...span, message: 'a value that starts with * needs quotes' });
      expandedLength += anchor?.length ?? 0;
      return anchor?.tree && expandedLength <= MAX_YAML_LENGTH
        ? { ...anchor.tree, ...span }
        : nothingAt(span);
    }
    const lengthBefore = expandedLength;
    // An alias within its own anchor would never end.
    if (node.anchor) anchors.set(node.anchor, { length: MAX_YAML_LENGTH });
    const tree = contentOf(node, span, depth);
    const length = span.end - span.start + expandedLength - lengthBefore;
    if (node.anchor) anchors.set(node.anchor, { tree, length });
    return tree;
  }

  function contentOf(node: Exclude<ParsedNode, Alias>, span: Span, depth: number): Tree {
    if (isScalar(node)) return { type: 'scalar', ...span, value: node.value as ScalarTree['value'] };
    if (depth >= MAX_NESTING) return nothingAt((tooDeep ??= span));
    if (!isMap(node))
      return { type: 'array', ...span, items: node.items.map((item) => toTree(item, depth + 1)) };
    const members = node.items.map((pair) => toMember(pair, depth + 1));
    // In `key: [a]: b` the library sees a second member with no key, and the host sees a fault.
    const keyless = members.slice(1).find(({ keySpan }) => keySpan.start === keySpan.end);
    if (keyless) errors.push({ ...keyless.keySpan, message: UNQUOTED_COLON });
    return { type: 'object', ...span, members: withMerges(members) };
  }

  function toMember({ key, value }: Pair<ParsedNode, ParsedNode | null>, depth: number): Member {
    const name = toTree(key, depth);
    return {
      key: name.type === 'scalar' ? String(name.value) : text.slice(key.range[0], key.range[1]),
      keySpan: { start: name.start, end: name.end },
      value: value ? toTree(value, depth) : nothingAt({ start: name.end, end: name.end }),
    };
  }

  const root = document.contents ? toTree(document.contents, 0) : undefined;
  return { root, errors, tooLong: anchors.size > 0 && expandedLength > MAX_YAML_LENGTH, tooDeep };
}

/** YAML ends a line at a bare carriage return too, and the library does not. */
export function yamlOf(text: string): YamlTree {
  return parseYaml({ text: text.replace(/\r(?!\n)/g, '\n'), origin: (offset) => offset });
}

/** Faults by the YAML specification that the host's parser lets pass. */
function isTolerated({ code, pos: [start] }: YAMLError, text: string): boolean {
  return (
    code === 'KEY_OVER_1024_CHARS' ||
    code === 'RESOURCE_EXHAUSTION' ||
    (code === 'BAD_SCALAR_START' && text[start] === ',')
  );
}

/** `<<: *defaults` brings in another table's members, below the table's own. */
function withMerges(members: readonly Member[]): Member[] {
  const isMerge = ({ key, value }: Member): boolean => key === '<<' && value.type === 'object';
  const merged = members.filter(isMerge).flatMap(({ value }) => membersOf(value));
  const own = members.filter((member) => !isMerge(member));
  // To override a merged key is not to write it twice.
  const keys = new Set(own.map(({ key }) => key));
  return [
    ...new Map(merged.filter(({ key }) => !keys.has(key)).map((each) => [each.key, each])).values(),
    ...own,
  ];
}

function nothingAt(span: Span): Tree {
  return { type: 'scalar', ...span, value: null };
}

function describe({ code, message }: YAMLError): string {
  if (message.startsWith('A block sequence')) return BAD_INDENT;
  if (message.startsWith('Implicit map keys')) return NOT_A_KEY;
  if (message.startsWith('Missing closing')) return 'a quote is not closed, or its next line is not indented';
  return ERRORS[code] ?? message.charAt(0).toLowerCase() + message.slice(1);
}
