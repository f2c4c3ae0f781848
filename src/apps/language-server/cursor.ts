import { getLocation } from 'jsonc-parser';
import type { InventoryFile } from '../../analysis/inventory/model';
import type { Span } from '../../platform/text';

/** Where the caret is. It is read from the text, since a document does not parse while a key is half typed. */
export interface Cursor {
  /** The keys that lead here. At a value, the last is its own. */
  readonly keys: readonly string[];
  readonly at: 'key' | 'value';
  readonly word: Span;
  /** What must stand around a name that is put here. */
  readonly wrap: readonly [before: string, after: string];
}

const YAML_LINE = /^(?<indent> *(?:- +)*)(?:(?<key>[\w-]+):(?=\s|$))?/;
const MAX_WORD = 200;

export function cursorIn(file: InventoryFile, offset: number): Cursor | undefined {
  const { text } = file.source;
  if (file.source.path.endsWith('.toml')) return inToml(text, offset);
  if (file.kind === 'settings') return file.root || !file.problem ? inJson(text, offset) : undefined;
  const { block } = file.frontmatter;
  return block && offset > text.indexOf('\n') && offset <= block.end - '---'.length
    ? inYaml(text, offset)
    : undefined;
}

function inJson(text: string, offset: number): Cursor {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const keys = (isAtPropertyKey ? path.slice(0, -1) : path).filter((step) => typeof step === 'string');
  const isInString =
    node !== undefined &&
    text[node.offset] === '"' &&
    offset > node.offset &&
    offset <= node.offset + node.length;
  const at = isAtPropertyKey ? 'key' : 'value';
  return {
    keys,
    at,
    word: wordAt(text, offset, at),
    wrap: isInString ? ['', ''] : ['"', isAtPropertyKey ? '": ' : '"'],
  };
}

/** In a header, or on a line that is a key or starts with one. */
function inToml(text: string, offset: number): Cursor | undefined {
  const above = text.slice(0, offset);
  const typed = above.slice(above.lastIndexOf('\n') + 1);
  const line = /^\s*(?:\[+([\w.-]*)|([\w-]+)\s*=\s*(["']?).*|[\w-]*)$/.exec(typed);
  const isInText = above.split(/"""|'''/).length % 2 === 0;
  if (isInText || !line) return undefined;
  const [, header, key, quote] = line;
  if (header !== undefined)
    return {
      keys: header.split('.').slice(0, -1),
      at: 'key',
      word: wordAt(text, offset, 'key'),
      wrap: ['', ''],
    };
  const table =
    above
      .match(/(?<=^\[+)[\w.-]+(?=\])/gm)
      ?.at(-1)
      ?.split('.') ?? [];
  const at = key === undefined ? 'key' : 'value';
  const word = wordAt(text, offset, at);
  if (key !== undefined) return { keys: [...table, key], at, word, wrap: quote ? ['', ''] : ['"', '"'] };
  return { keys: table, at, word, wrap: ['', /^ *=/.test(text.slice(word.end)) ? '' : ' = '] };
}

function inYaml(text: string, offset: number): Cursor {
  const above = text.slice(0, offset).split('\n');
  const typed = above.pop() ?? '';
  const { indent = '', key } = YAML_LINE.exec(typed)?.groups ?? {};
  const keys = parentKeys(above, indent.length);
  // Only the table of hooks has keys below the top; anywhere else, an indented line goes on with a value.
  const at = key === undefined && (keys.length === 0 || keys[0] === 'hooks') ? 'key' : 'value';
  const word = wordAt(text, offset, at);
  const before = typed.endsWith(':') ? ' ' : '';
  return {
    keys: key === undefined ? keys : [...keys, key],
    at,
    word: before ? { start: offset, end: offset } : word,
    wrap: [before, at === 'key' && text[word.end] !== ':' ? ': ' : ''],
  };
}

function parentKeys(linesAbove: readonly string[], depth: number): string[] {
  const keys: string[] = [];
  for (const line of linesAbove.toReversed()) {
    const { indent = '', key } = YAML_LINE.exec(line)?.groups ?? {};
    if (key === undefined || indent.length >= depth) continue;
    keys.unshift(key);
    depth = indent.length;
  }
  return keys;
}

/** A value may be `plugin:agent`, but a colon ends a key. */
function wordAt(text: string, offset: number, at: Cursor['at']): Span {
  const letter = at === 'key' ? String.raw`[\w-]` : String.raw`[\p{L}\p{N}_:-]`;
  const before =
    new RegExp(`${letter}*$`, 'u').exec(text.slice(Math.max(0, offset - MAX_WORD), offset))?.[0] ?? '';
  const after = new RegExp(`^${letter}*`, 'u').exec(text.slice(offset, offset + MAX_WORD))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}
