// Definitions by the look of their lines. It is far quicker than parsing and works in any language, but misses some.
import { preamble } from './comments';
import type { CodeSymbol } from './symbols';

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]{0,150}`;
const QUALIFIER = String.raw`(?:[\w$]{1,60}(?:<[^\n.:()]{1,60}>\??)?(?:\.|::?)){0,6}`;
const MODIFIERS = String.raw`(?:template ?<[^\n]{0,200}> )?(?:(?:@?[a-z]{2,12}|pub\(\w{1,9}\)) ){0,5}`;
const TYPE_KEYWORD =
  'class|struct|interface|enum|trait|type|typealias|object|protocol|record|union|module|defmodule|defprotocol|data|newtype|actor|mixin';
const FUNCTION_KEYWORD = 'def|defp|defmacrop?|fn|fun|func|function|sub|proc|macro_rules!';
const NO_DEFINITION =
  'if|else|elif|for|while|switch|catch|return|new|await|throw|yield|case|assert|raise|with|not|and|or';

/** Each has the name as its only group. */
const TYPES = [
  String.raw`[ \t]{0,40}${MODIFIERS}(?:${TYPE_KEYWORD}) (?!${TYPE_KEYWORD} )${QUALIFIER}(${NAME})(?=$|[<({:[]| (?:[^a-z]|(?:extends|implements|do|where|struct|interface|func|final)\b|\w+$))`,
];
const OTHERS = [
  // Go has the receiver before the name, and Kotlin the type parameters.
  String.raw`[ \t]{0,40}${MODIFIERS}(?:${FUNCTION_KEYWORD})\*? (?:[(<][^\n)>]{1,80}[)>] )?${QUALIFIER}(${NAME})`,
  String.raw`(?:export |pub |public )?(?:const|let|var|val|static|# ?define) (${NAME})(?= ?[=:(]| \S)(?![^\n]{0,80}(?:require|import)\()`,
  String.raw`[ \t]{0,40}${QUALIFIER}(${NAME}) ?[=:] (?:async )?function\b`,
  // Haskell's signatures.
  String.raw`(${NAME}) ::`,
  // Methods and C's functions have no keyword, but a type before the name or a brace after the parameters.
  String.raw`[ \t]{0,8}(?!(?:${NO_DEFINITION})\b)(?:(?:\w[\w.:<>,[\]?*&]{0,80} ){1,7}[*&]{0,2}${QUALIFIER}|(?=[\w$]{1,150}\([^()\n]{0,200}\)(?:: [^\n]{1,100})? \{$))(${NAME})(?:<[\w, ]{1,40}>)?\((?![^\n]{0,300};$)`,
];
const DEFINITION = new RegExp(`^(?:${[...TYPES, ...OTHERS].join('|')})`, 'gmu');

export interface Definition {
  readonly name: string;
  readonly isType: boolean;
  /** Where its line starts. */
  readonly offset: number;
}

export function likelyDefinitions(text: string): Definition[] {
  return Array.from(text.matchAll(DEFINITION), (match) => ({
    name: match.findLast(Boolean) ?? '',
    isType: match[1] !== undefined,
    offset: match.index,
  }));
}

/** For a language that has no grammar. A symbol ends before the next one that is indented no further. */
export function likelySymbols(text: string): CodeSymbol[] {
  const lines = text.split('\n');
  const symbols: CodeSymbol[] = [];
  const open: { indent: number; symbol: CodeSymbol & { lastLine: number } }[] = [];
  let [row, passed] = [0, 0];
  for (const { name, isType, offset } of likelyDefinitions(text)) {
    while (passed < offset) passed += (lines[row++]?.length ?? 0) + 1;
    const line = lines[row] ?? '';
    const [indent, { firstRow, hasComment }] = [line.search(/\S/), preamble(lines, row)];
    for (let last = open.at(-1); last && last.indent >= indent; last = open.at(-1)) {
      last.symbol.lastLine = firstRow;
      open.pop();
    }
    const parent = open.at(-1)?.symbol;
    const symbol = {
      name,
      kind: isType ? ('class' as const) : ('function' as const),
      owner: parent?.name,
      line: row + 1,
      firstLine: firstRow + 1,
      lastLine: lines.length,
      signature: line.trim().replace(/ (?:[{=]|do)$/, ''),
      isPublic: true,
      isLocal: parent?.kind === 'function',
      isDocumented: hasComment,
    };
    symbols.push(symbol);
    open.push({ indent, symbol });
  }
  return symbols;
}
