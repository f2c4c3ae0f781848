// Reads lenient frontmatter, which ends at any three dashes and is repaired if it is not valid YAML.
// docs/reference/rules/skills-and-agents.md lists the differences.
import { perContent } from '../platform/disk';
import type { Span } from '../platform/text';
import type { TextFile } from '../platform/text-file';
import type { Parsed, SyntaxProblem } from './tree';
import { repair } from './yaml-repair';
import { MAX_YAML_LENGTH, parseYaml, type YamlSource, type YamlTree } from './yaml-tree';

export interface Frontmatter extends Parsed {
  /** From the opening `---` to the end of the closing one. Unset if the host finds no frontmatter. */
  readonly block?: Span;
  /** Why the host loses all of it. `root` then holds what the author seems to have meant, if anything. */
  readonly problem?: Loss;
  /** What is left of the frontmatter after a `---` in a value or comment has ended it too soon. */
  readonly cutOff?: Span;
  /** A value that nests deeper than Tackle reads. */
  readonly tooDeep?: Span;
}

export interface Loss extends SyntaxProblem {
  readonly cause: 'encoding' | 'preamble' | 'opening' | 'unclosed' | 'yaml' | 'toml' | 'size';
}

const FENCE = '---';
/** How far down a file frontmatter may slip and still be recognised as such. */
const MAX_PREAMBLE = 2000;
const STARTS_WITH_KEY = /^(?:\s|#.*\n)*[a-z][\w-]*:\s/;

export const frontmatterOf = perContent((file): Frontmatter => {
  return isUtf16(file) ? misencoded('it is saved as UTF-16') : parseFrontmatter(file.text);
});

/** Without its byte order mark, UTF-16 shows as zeros between the letters. */
export function isUtf16({ bom, text }: TextFile): boolean {
  return bom?.startsWith('utf-16') === true || /^.?\0.\0/s.test(text);
}

export function misencoded(message: string): Frontmatter {
  return lost('encoding', { start: 0, end: FENCE.length }, message);
}

export function parseFrontmatter(text: string): Frontmatter {
  const start = /^---[^\S\n]*\n/.exec(text)?.[0].length;
  // The host stops at the first three dashes, wherever in a line they stand.
  const end = text.indexOf(FENCE, start);
  if (start === undefined || end < 0) return overlooked(text, start);
  const block = { start: 0, end: end + FENCE.length };
  if (end - start > MAX_YAML_LENGTH) return { ...tooLarge('it is over 64 KB'), block };
  const excerpt = { text: text.slice(start, end), origin: (offset: number) => start + offset };
  // With the spread first, V8 would give each result a shape of its own, which slows every rule.
  return { block, cutOff: cutOffAt(text, end), ...read(excerpt) };
}

function read(excerpt: YamlSource): Frontmatter {
  const { root, errors, tooLong, tooDeep } = parseLeniently(excerpt);
  if (tooLong) return tooLarge('its aliases expand past 64 KB');
  if (errors[0]) return { root, problem: { ...errors[0], cause: 'yaml' } };
  if (root?.type === 'object') return { root, tooDeep };
  return root ? lost('yaml', root, 'it is not made of "key: value" lines') : { root, tooDeep };
}

function parseLeniently(excerpt: YamlSource): YamlTree {
  const strict = parseYaml(excerpt);
  if (strict.errors.length === 0) return strict;
  const repaired = repair(excerpt);
  const second = parseYaml(repaired);
  // Blame a fault that the repair leaves, but never one that it makes.
  return second.errors.length > 0 && repaired.splitsValue ? strict : second;
}

/** Frontmatter that the author wrote and that the host does not recognise, if there is any. */
export function overlooked(text: string, afterOpening: number | undefined): Frontmatter {
  const head = text.slice(0, MAX_PREAMBLE);
  const opening = { start: 0, end: FENCE.length };
  if (head.startsWith('---\r') && !head.includes('\n'))
    return lost('encoding', opening, 'its lines end in a bare carriage return');
  const fence = /^([ \t\ufeff]*)(-{3,}\w*|[–—]+-*)[^\S\n]*\n/m.exec(head);
  const [line = '', indent = '', dashes = ''] = fence ?? [];
  const below = head.slice((fence?.index ?? 0) + line.length);
  if (!fence || !STARTS_WITH_KEY.test(below)) return { root: undefined };
  if (afterOpening !== undefined) return lost('unclosed', opening, 'it has no closing ---');
  const start = fence.index + indent.length;
  if (start === 0) return lost('opening', { start, end: dashes.length }, 'its first line is not exactly ---');
  const preamble = head.slice(0, start);
  // Further down, it may be a rule before some prose, or an example in a code block.
  const isMeant =
    preamble.trim() === '' ||
    (!/\n(```|~~~)/.test(preamble) && /^(name|description):/m.test(below.split(FENCE)[0] ?? ''));
  return isMeant
    ? lost(
        'preamble',
        { start, end: start + dashes.length },
        'its opening --- is not the first thing in the file',
      )
    : { root: undefined };
}

function cutOffAt(text: string, start: number): Span | undefined {
  if (text[start - 1] === '\n') return undefined;
  const [first = '', ...others] = text.slice(start, start + MAX_YAML_LENGTH).split('\n');
  const closing = others.findIndex((line) => line.trimEnd() === FENCE);
  const rest = [first, ...others.slice(0, closing)].join('\n').trimEnd();
  const isYaml = others.slice(0, closing).every((line) => /^($|[\s#]|- |[\w-]+:(\s|$))/.test(line));
  return closing >= 0 && isYaml ? { start, end: start + rest.length } : undefined;
}

export function tooLarge(message: string): Frontmatter {
  return lost('size', { start: 0, end: FENCE.length }, message);
}

export function lost(cause: Loss['cause'], { start, end }: Span, message: string): Frontmatter {
  return { root: undefined, problem: { cause, start, end, message } };
}
