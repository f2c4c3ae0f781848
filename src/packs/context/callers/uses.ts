import type { Node } from '@vscode/tree-sitter-wasm';
import { rulesFor } from '../../../formats/code/languages';
import { fullName, symbolsByLine } from '../../../formats/code/outline';
import { isCodeAt, withTree } from '../../../formats/code/parser';
import { clip, locate, oneLine } from '../../../platform/text';
import { MAX_UNINDEXED_LENGTH, readSource } from '../files/read';
import { termFor } from '../search/terms';
import { symbolsOf, type IndexEntry } from '../store/entry';
import type { Index } from '../store/update';

const MAX_TEXT_LENGTH = 160;
/** A word, and the other name that an import gives it, if any. */
const WORD = /[\p{L}_][\p{L}\p{N}\p{M}_]*(?=(?: as ([\p{L}_][\p{L}\p{N}_]*))?)/gu;
/** Templates and languages that call into the parsed ones. In these, any mention counts. */
const UNPARSED_CODE = /\.(?:vue|svelte|astro|erb|twig|razor|cshtml|jsp|kts?|scala|groovy|pyx|mm?)$/;
const RENAMING = /^(?:import_specifier|aliased_import|use_as_clause|namespace_use_clause)$/;
const IMPORT_LINE = /^\s*(?:import|from|use|export \{|using)\b|\brequire\(/;

export interface Use {
  readonly file: string;
  readonly line: number;
  /** The symbol that this line is in. */
  readonly symbol: string | null;
  readonly text: string;
  /** Whether it follows a `.`, `->` or `::`. */
  readonly isMember: boolean;
  readonly isImport: boolean;
  /** Whether its file defines that name itself, outside any class. */
  readonly hasNamesake: boolean;
}

export function isCode(path: string): boolean {
  return rulesFor(path) !== undefined || UNPARSED_CODE.test(path);
}

/** The word to look for: `valid` for `valid?`, `count` for `#count`. */
export function wordOf(name: string): string {
  return name.match(WORD)?.at(-1) ?? name;
}

/** Where code uses each of these words, definitions aside. Only files that have the word are parsed. */
export function usesOf({ project, entries }: Index, words: ReadonlySet<string>): Map<string, Use[]> {
  const uses = new Map(Array.from(words, (word) => [word, [] as Use[]]));
  if (words.size === 0) return uses;
  const terms = Array.from(words, termFor);
  const mayHave = terms.includes(undefined) ? /^/ : new RegExp(` (?:${terms.join('|')}):`);
  for (const entry of entries) {
    const language = rulesFor(entry.path);
    const text =
      isCode(entry.path) && mayHave.test(entry.terms)
        ? readSource(project, entry.path, MAX_UNINDEXED_LENGTH)
        : undefined;
    if (!text?.match(WORD)?.some((word) => words.has(word))) continue;
    const collect = (root?: Node): [string, Use][] => [...usesIn(entry, text, root, words)];
    const found = (language && withTree(language, text, collect)) ?? collect();
    for (const [word, use] of found) uses.get(word)?.push(use);
  }
  return uses;
}

function* usesIn(
  entry: IndexEntry,
  text: string,
  root: Node | undefined,
  words: ReadonlySet<string>,
): Generator<[string, Use]> {
  const [source, lines, symbols] = [{ path: entry.path, text }, text.split('\n'), symbolsOf(entry)];
  const owners = symbolsByLine(symbols, lines.length);
  const definitions = new Set(symbols.map(({ name, line }) => `${wordOf(name)} ${line}`));
  const ownNames = new Set(symbols.flatMap(({ name, owner }) => (owner ? [] : name)));
  const aliases = new Map<string, string>();
  const seen = new Set<string>();
  for (const { 0: spelling, 1: alias, index } of text.matchAll(WORD)) {
    const word = words.has(spelling) ? spelling : aliases.get(spelling);
    if (word === undefined || (root && !isCodeAt(root, index))) continue;
    if (alias && renames(root, index, `${spelling} as ${alias}`)) aliases.set(alias, word);
    const { line } = locate(source, index);
    const key = `${word} ${line}`;
    if (definitions.delete(key) || seen.has(key)) continue;
    seen.add(key);
    const [owner, content = ''] = [owners[line - 1], lines[line - 1]];
    yield [
      word,
      {
        file: entry.path,
        line,
        symbol: owner ? fullName(owner) : null,
        text: excerptOf(content),
        isMember: /(?:(?<!\.)\.|->|::)#?$/.test(text.slice(Math.max(0, index - 3), index)),
        hasNamesake: ownNames.has(word),
        isImport: IMPORT_LINE.test(content) || (!owner && /^\s*\w+(?: as \w+)?,?$/.test(content)),
      },
    ];
  }
}

export function excerptOf(line: string): string {
  return clip(oneLine(line.slice(0, 1000)), MAX_TEXT_LENGTH);
}

/** `name as other` may also be a cast. */
function renames(root: Node | undefined, index: number, clause: string): boolean {
  return RENAMING.test(root?.descendantForIndex(index, index + clause.length)?.type ?? '');
}
