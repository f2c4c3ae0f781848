import { Option } from 'commander';
import { createInterface } from 'node:readline/promises';
import { padToWidth, widthOf } from '../../platform/columns';
import { inert, oneLine } from '../../platform/text';

export const EXIT = { success: 0, failure: 1, usage: 2 } as const;

export interface FormatOptions {
  readonly format: 'text' | 'json';
}

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'how to print the result')
    .choices(['text', 'json', ...more])
    .default('text');
}

export function print(text: string): void {
  console.log(inert(text));
}

export function printError(text: string): void {
  console.error(inert(`tackle: ${text}`));
}

export async function askLine(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return (await terminal.question(inert(question)).finally(() => terminal.close())).trim();
}

export function printJson(value: unknown): void {
  // JSON leaves these control characters as they are, and a terminal obeys some.
  console.log(
    JSON.stringify(value, null, 2).replace(
      /[\x7f-\x9f]/g,
      (each) => `\\u00${each.charCodeAt(0).toString(16)}`,
    ),
  );
}

/** Lines with their cells in columns. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, widthOf(row[column] ?? '')), 0),
  );
  return cells.map((row) =>
    row
      .flatMap((cell, column) => (widths[column] ? padToWidth(cell, widths[column]) : []))
      .join('  ')
      .trimEnd(),
  );
}
