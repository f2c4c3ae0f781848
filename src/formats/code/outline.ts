import type { Node } from '@vscode/tree-sitter-wasm';
import { locate } from '../../platform/text';
import type { ComplexFunction } from './complexity';
import type { Binding, Language, TextRule } from './language';
import { rulesFor } from './languages';
import { isCodeAt, withTree } from './parser';
import { symbolsIn, type CodeSymbol } from './symbols';

/** What a file defines and depends on. It follows from the file's path and text alone. */
export interface Outline {
  readonly symbols: readonly CodeSymbol[];
  readonly complexFunctions: readonly ComplexFunction[];
  readonly exports: readonly string[];
  /** As they are written. */
  readonly imports: readonly string[];
}

const NO_OUTLINE: Outline = { symbols: [], complexFunctions: [], exports: [], imports: [] };

export function outlineOf(path: string, text: string): Outline {
  const language = rulesFor(path);
  return (language && withTree(language, text, (root) => outlineIn(root, text, language))) ?? NO_OUTLINE;
}

function outlineIn(root: Node, text: string, language: Language): Outline {
  const listed = language.exports?.(root);
  const { symbols, complexFunctions } = symbolsIn(root, text, language, listed && new Set(listed.values()));
  const found = (rules: readonly TextRule[] = []): string[] =>
    namesBy(rules, text, (index) => isCodeAt(root, index));
  const exports = listed?.keys() ?? [
    ...symbols.filter(isExport).map(({ name }) => name),
    ...found(language.reExports),
  ];
  return {
    symbols,
    complexFunctions,
    exports: [...new Set(exports)],
    imports: [...new Set(found(language.imports))],
  };
}

/** The outline, with each name under which other files get something from this one. */
export function interfaceOf(path: string, text: string): Outline & { bindings: readonly Binding[] } {
  const language = rulesFor(path);
  const read = (root: Node, rules: Language): ReturnType<typeof interfaceOf> => {
    const outline = outlineIn(root, text, rules);
    const own = rules.bindings?.(root) ?? [];
    const told = new Set(
      own.flatMap(({ kind, name, local }) => (kind === 'named' ? name : kind === 'default' ? local : [])),
    );
    const listed = outline.exports
      .filter((name) => !told.has(name))
      .map((name): Binding => ({
        kind: 'named',
        name,
        local: name,
        line: locate({ path, text }, Math.max(0, text.indexOf(name))).line,
      }));
    return { ...outline, bindings: [...own, ...listed] };
  };
  return (
    (language && withTree(language, text, (root) => read(root, language))) ?? { ...NO_OUTLINE, bindings: [] }
  );
}

/** Without parsing, so with those in comments and strings. */
export function likelyImports(path: string, text: string): string[] {
  return namesBy(rulesFor(path)?.imports ?? [], text, () => true);
}

function namesBy(rules: readonly TextRule[], text: string, isCode: (index: number) => boolean): string[] {
  return rules.flatMap(({ pattern, names }) =>
    [...text.matchAll(pattern)]
      .filter((match) => isCode(match.index + match[0].search(/\S/)))
      .flatMap((match) => names?.(match) ?? match.slice(1, 2)),
  );
}

/** Public, and no member of a class or type. */
export function isExport({ isPublic, owner }: CodeSymbol): boolean {
  return isPublic && owner === undefined;
}

export function fullName({ owner, name }: CodeSymbol): string {
  return owner === undefined ? name : `${owner}.${name}`;
}

/** For each line, from 0, the innermost symbol around it. */
export function symbolsByLine(symbols: readonly CodeSymbol[], lines: number): (CodeSymbol | undefined)[] {
  const owners = new Array<CodeSymbol | undefined>(lines);
  for (const symbol of symbols) owners.fill(symbol, symbol.firstLine - 1, symbol.lastLine);
  return owners;
}
