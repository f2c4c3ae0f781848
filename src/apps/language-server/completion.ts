import {
  CompletionItemKind,
  MarkupKind,
  type CompletionItem,
  type Hover,
  type Position,
} from 'vscode-languageserver';
import type { Span } from '../../platform/text';
import { cursorIn } from './cursor';
import { rangeOf } from './positions';
import { termsAt, type Term } from './vocabulary';
import type { OpenFile } from './workspace';

const ICONS: Record<Term['kind'], keyof typeof CompletionItemKind> = {
  key: 'Property',
  event: 'Event',
  tool: 'Function',
  skill: 'Module',
  agent: 'Class',
  variable: 'Variable',
  value: 'EnumMember',
  boolean: 'Keyword',
};

export function completionsAt({ document, file, inventory }: OpenFile, position: Position): CompletionItem[] {
  const cursor = cursorIn(file, document.offsetAt(position));
  if (!cursor) return [];
  const range = rangeOf(file.source, cursor.word);
  return termsAt(cursor, file, inventory).map(({ name, kind, description }) => ({
    label: name,
    kind: CompletionItemKind[ICONS[kind]],
    documentation: description,
    textEdit: {
      range,
      newText: kind === 'boolean' && file.kind === 'settings' ? name : cursor.wrap.join(name),
    },
  }));
}

export function hoverAt(open: OpenFile, position: Position): Hover | undefined {
  const { term, word } = termUnder(open, position) ?? {};
  if (!term?.description || !word) return undefined;
  // An agent's description is somebody's text, so none is Markdown.
  return {
    contents: { kind: MarkupKind.PlainText, value: term.description },
    range: rangeOf(open.file.source, word),
  };
}

export function termUnder(
  { document, file, inventory }: OpenFile,
  position: Position,
): { term?: Term; word: Span } | undefined {
  const cursor = cursorIn(file, document.offsetAt(position));
  if (!cursor) return undefined;
  const { word } = cursor;
  return {
    word,
    term: termsAt(cursor, file, inventory).find(
      ({ name }) => name === file.source.text.slice(word.start, word.end),
    ),
  };
}
