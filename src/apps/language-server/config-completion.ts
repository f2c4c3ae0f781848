// Completion and hover in .tackle/hooks.yaml and in hook tests.
import {
  CompletionItemKind,
  MarkupKind,
  type CompletionItem,
  type Hover,
  type Range,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import { isTestFile } from '../../analysis/hook-tests/cases';
import { membersOf, treeAt } from '../../formats/tree';
import { plainName } from '../../formats/yaml-reader';
import { MAX_YAML_LENGTH, yamlOf } from '../../formats/yaml-tree';
import { CONFIG_FILE, TESTS_FOLDER } from '../../platform/layout';
import { configCursor } from './config-cursor';
import { keysIn, valuesOf, type Terms } from './config-terms';
import { testTerms, withoutCaseDashes } from './test-terms';
import type { Workspace } from './workspace';

interface Spot {
  readonly terms: Terms;
  readonly isKey: boolean;
  readonly word: string;
  readonly range: Range;
  /** What must stand around a name that is put here. */
  readonly wrap: readonly [before: string, after: string];
}

/** Nothing, in any other file. */
export function configCompletions(
  workspace: Workspace,
  params: TextDocumentPositionParams,
): CompletionItem[] | undefined {
  const spot = spotAt(workspace, params);
  return (
    spot &&
    Object.entries(spot.terms).map(([name, description]) => ({
      label: name,
      kind: spot.isKey ? CompletionItemKind.Property : CompletionItemKind.EnumMember,
      documentation: description || undefined,
      textEdit: { range: spot.range, newText: spot.wrap.join(name) },
    }))
  );
}

export function configHover(workspace: Workspace, params: TextDocumentPositionParams): Hover | undefined {
  const { terms = {}, word = '', range } = spotAt(workspace, params) ?? {};
  const value = Object.entries(terms).find(([name]) => plainName(name) === plainName(word))?.[1];
  return value ? { contents: { kind: MarkupKind.PlainText, value }, range } : undefined;
}

function spotAt(
  workspace: Workspace,
  { textDocument: { uri }, position }: TextDocumentPositionParams,
): Spot | undefined {
  const isTest = uri.includes(`/${TESTS_FOLDER}/`) && isTestFile(uri);
  const document =
    isTest || uri.endsWith(`/${CONFIG_FILE}`)
      ? workspace.openDocuments.find((each) => each.uri === uri)
      : undefined;
  const text = document?.getText() ?? '';
  const cursor =
    document &&
    text.length <= MAX_YAML_LENGTH &&
    configCursor(isTest ? withoutCaseDashes(text) : text, document.offsetAt(position));
  if (!cursor) return undefined;
  const { path, at, word } = cursor;
  const own = membersOf(treeAt(yamlOf(text).root, 'actions')).map(({ key }) => key);
  return {
    terms: isTest ? testTerms(path, at === 'key') : at === 'key' ? keysIn(path) : valuesOf(path, own),
    isKey: at === 'key',
    word: text.slice(word.start, word.end),
    range: { start: document.positionAt(word.start), end: document.positionAt(word.end) },
    wrap: [
      /[:-]/.test(text.charAt(word.start - 1)) ? ' ' : '',
      at === 'key' && text[word.end] !== ':' ? ': ' : '',
    ],
  };
}
