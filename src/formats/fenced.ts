// Reads frontmatter that stands between two lines of dashes, as a host's `FencedSyntax` describes it.
import type { Edit } from '../platform/text';
import { lost, overlooked, tooLarge, type Frontmatter } from './frontmatter';
import { stringAt, type Member, type SyntaxProblem, type Tree } from './tree';
import { isComplete, rewrite } from './yaml-repair';
import { MAX_YAML_LENGTH, parseYaml, type YamlSource, type YamlTree } from './yaml-tree';

/** Frontmatter between two lines of exactly three dashes. */
export interface FencedSyntax {
  /** `plain-utf-8` has no byte order mark and no stray byte. `marked` may be anything that a mark names. */
  readonly encoding: 'plain-utf-8' | 'utf-8' | 'marked';
  readonly allowsIndentedFence?: true;
  /** What the host tries on invalid YAML: it quotes values that look like prose, or reads `name` and `description` by their lines. */
  readonly recovery?: 'quotes' | 'lines';
  /** The keys that may stand only once. Unset where that goes for all. */
  readonly uniqueKeys?: readonly string[];
  /** Whether a list may stand in place of the keys. */
  readonly allowsList?: true;
}

const QUOTED_VALUE = /^[\w-]+:[ \t]+("(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')(?=[ \t]*$)/gm;
const PLAIN_VALUE = /^([^:\n]+:[ \t]+)([^\s"'|>#].*?)(?=[ \t]#.*$|$)/gm;
/** A key in any case and at any depth, with the lines that carry its value on. */
const NAMING_LINE =
  /^([ \t]*)(name|description)[ \t]*:[ \t]*(.*(?:\r?\n(?![ \t]*(?:[\w-]+[ \t]*:|#|$)).*)*)/gim;

export function parseFenced(text: string, syntax: FencedSyntax): Frontmatter {
  const fence = String.raw`^${syntax.allowsIndentedFence ? '[ \\t]*' : ''}---[ \t]*`;
  const start = new RegExp(`${fence}\\r?\\n`).exec(text)?.[0].length;
  const closing = start === undefined ? null : new RegExp(`${fence}$`, 'm').exec(text.slice(start));
  if (start === undefined || !closing) return overlooked(text, start);
  const block = { start: 0, end: start + closing.index + closing[0].trimEnd().length };
  if (closing.index > MAX_YAML_LENGTH) return { ...tooLarge('it is over 64 KB'), block };
  const excerpt = {
    text: text.slice(start, start + closing.index),
    origin: (offset: number) => start + offset,
  };
  return { ...read(excerpt, syntax), block };
}

function read(excerpt: YamlSource, { recovery, uniqueKeys, allowsList }: FencedSyntax): Frontmatter {
  const { root, errors, tooLong, tooDeep } = parseMended(excerpt, recovery === 'quotes');
  if (tooLong) return tooLarge('its aliases expand past 64 KB');
  const error = errors[0] ?? repeatIn(root, uniqueKeys);
  const isNamed = ['name', 'description'].every((key) => stringAt(root, key) !== undefined);
  if (recovery === 'lines' && (error ?? !isNamed)) return { root: byLines(excerpt, root) };
  if (error) return { root, problem: { ...error, cause: 'yaml' } };
  if (!root || root.type === 'object' || (root.type === 'array' && allowsList)) return { root, tooDeep };
  return lost('yaml', root, 'it is not made of "key: value" lines');
}

function parseMended(excerpt: YamlSource, addsQuotes: boolean): YamlTree {
  const strict = parseYaml(excerpt);
  if (strict.errors.length === 0) return strict;
  const indented = rewrite(excerpt, indentEdits(excerpt.text));
  return parseYaml(addsQuotes ? rewrite(indented, quoteEdits(indented.text)) : indented);
}

/** Against the specification, the hosts' parsers let a quoted value go on at the start of a line. */
function indentEdits(text: string): Edit[] {
  return Array.from(text.matchAll(QUOTED_VALUE)).flatMap(({ 0: entry, index }) =>
    Array.from(entry.matchAll(/\n/g), (end) => ({
      start: index + end.index,
      end: index + end.index + 1,
      text: '\n ',
    })),
  );
}

function quoteEdits(text: string): Edit[] {
  return Array.from(text.matchAll(PLAIN_VALUE)).flatMap(({ 1: key = '', 2: written = '', index }) => {
    const value = written.trimEnd();
    const isProse = /:\s/.test(value) || (/^[[{@`]/.test(value) && !isComplete(value));
    const start = index + key.length;
    return isProse ? { start, end: start + value.length, text: JSON.stringify(value) } : [];
  });
}

function repeatIn(root: Tree | undefined, keys: readonly string[] | undefined): SyntaxProblem | undefined {
  const seen = new Set<string>();
  const members = root?.type === 'object' ? root.members : [];
  const repeat = members.find(({ key }) => (keys?.includes(key) ?? true) && seen.size === seen.add(key).size);
  return repeat && { ...repeat.keySpan, message: `${repeat.key} is there twice` };
}

/** What YAML could make of the other keys, with the two that the host finds without it. */
function byLines(excerpt: YamlSource, root: Tree | undefined): Tree {
  const spanOf = (start: number, length: number): Member['keySpan'] => ({
    start: excerpt.origin(start),
    end: excerpt.origin(start + length),
  });
  const found = Array.from(excerpt.text.matchAll(NAMING_LINE), (match): Member => {
    const { 0: whole, 1: indent = '', 2: key = '', 3: written = '', index } = match;
    const lines = written.split('\n', key.toLowerCase() === 'name' ? 1 : undefined);
    const text = lines
      .map((line) => line.trim())
      .join(' ')
      .replace(/^[>|][-+]?( |$)/, '');
    const span = spanOf(index + whole.length - written.length, written.length);
    return {
      key: key.toLowerCase(),
      keySpan: spanOf(index + indent.length, key.length),
      value: { type: 'scalar', ...span, value: text.replace(/^(["'])(.*)\1$/, '$2') },
    };
  });
  const others = root?.type === 'object' ? root.members : [];
  return { type: 'object', ...spanOf(0, excerpt.text.length), members: [...others, ...found] };
}
