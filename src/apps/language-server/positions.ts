import { pathToFileURL } from 'node:url';
import type { Location as LspLocation, Position, Range } from 'vscode-languageserver';
import { locate, type Location, type Source, type Span } from '../../platform/text';

export function uriOf(path: string): string {
  return pathToFileURL(path).href;
}

export function rangeOf(source: Source, { start, end }: Span): Range {
  return { start: positionOf(locate(source, start)), end: positionOf(locate(source, end)) };
}

export function lspLocationOf(location: Location): LspLocation {
  return { uri: uriOf(location.file), range: { start: positionOf(location), end: positionOf(location) } };
}

export function touches({ start, end }: Span, from: number, to = from): boolean {
  return start <= to && from <= end;
}

function positionOf({ line, column }: Location): Position {
  return { line: line - 1, character: column - 1 };
}
