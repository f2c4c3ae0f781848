// Where the caret is in the configuration. It is read from the text, which does not parse while a key is half typed.
import { plainName } from '../../formats/yaml-reader';
import type { Span } from '../../platform/text';

export interface ConfigCursor {
  /** The keys that lead here. At a value, the last is its own. */
  readonly path: readonly string[];
  readonly at: 'key' | 'value';
  readonly word: Span;
}

interface Level {
  readonly key: string;
  /** The key's column, or for one between braces, how many are open. */
  readonly depth: number;
}

/** A line's start with its indentation, a comment, a quoted text, a key, or a mark of a flow collection. */
const TOKENS =
  /\n(?<indent> *)(?<dash>-(?=\s|x$))?(?![#\r\n]|(?<!-) )|(?<=\s)#.*|"[^"\n]*"|'[^'\n]*'|(?<![\w-])(?<key>[\w-]+):(?=\s|x$)|[{}[\],]/g;
const IN_BRACES = 1000;

export function configCursor(text: string, offset: number): ConfigCursor | undefined {
  const typed = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  if (/(?:^|\s)#/.test(typed)) return undefined;
  const start = offset - (/(?<![\w-])(?:\w[\w-]*)?$/.exec(typed)?.[0].length ?? 0);
  const end = offset + (/^[\w-]*/.exec(text.slice(offset))?.[0].length ?? 0);
  let levels: Level[] = [];
  let [at, column] = ['key' as ConfigCursor['at'], 0];
  const brackets: string[] = [];
  const leave = (depth: number): void => void (levels = levels.filter((level) => level.depth < depth));

  // The x stands for the word at the caret, so that its line counts even while it is blank.
  const before = `\n${text.slice(0, start)}x`;
  for (const { 0: token, groups: { indent, dash, key } = {} } of before.matchAll(TOKENS)) {
    if (indent !== undefined) {
      // Brackets that a command leaves open end with its line.
      if (levels.at(-1)?.key === 'run' || indent === '') brackets.length = 0;
      if (brackets.length > 0) continue;
      // A list may stand at its key's own depth.
      leave((column = indent.length) + (dash ? 1 : 0));
      at = dash ? 'value' : 'key';
    } else if (key && at === 'key') {
      levels.push({ key: plainName(key), depth: brackets.length > 0 ? IN_BRACES + brackets.length : column });
      at = 'value';
    } else if (/^[{[]$/.test(token)) {
      brackets.push(token);
      at = token === '{' ? 'key' : 'value';
    } else if (/^[}\],]$/.test(token) && brackets.length > 0) {
      leave(IN_BRACES + brackets.length);
      if (token !== ',') brackets.pop();
      at = token === ',' && brackets.at(-1) === '{' ? 'key' : 'value';
    }
  }
  return { path: levels.map(({ key }) => key), at, word: { start, end } };
}
