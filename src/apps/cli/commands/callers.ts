import type { Command } from 'commander';
import { callersOfChanges, callersOfNames, type CalledSymbol } from '../../../packs/context/callers/callers';
import { formatLeftOut } from '../../../packs/context/files/left-out';
import { updateIndex } from '../../../packs/context/store/update';
import { count, oneLine } from '../../../platform/text';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';

const CHANGES = { removed: 'removed', signature: 'signature changed', body: 'body changed', added: 'added' };

interface Options extends FormatOptions {
  readonly limit: number;
}

export function callers(program: Command): void {
  program
    .command('callers')
    .description('show where symbols are used')
    .argument(
      '[symbols...]',
      'names, such as total or Cart.total; by default, what uncommitted changes touch',
    )
    .option('--limit <number>', 'how many uses of each to print as text', positiveInteger, 15)
    .addOption(formatOption())
    .action(async (names: string[], { limit, format }: Options) => {
      const { project } = currentContext();
      const index = await updateIndex(project);
      const result = names.length > 0 ? callersOfNames(index, names) : callersOfChanges(index);
      if (format === 'json') return printJson(result);
      const blocks = result.symbols.map((symbol) => describe(symbol, limit));
      const others = result.files ? rest(result.files, result.symbols) : '';
      print([...blocks, others, ...formatLeftOut(result.leftOut)].filter(Boolean).join('\n\n').trimEnd());
    });
}

function describe(
  { symbol, file, line, signature, change, before, callers }: CalledSymbol,
  limit: number,
): string {
  const place = file === null ? 'not defined in this project' : `${file}:${line ?? 1}`;
  const rows = callers
    .slice(0, limit)
    .map((caller) => [
      `${caller.file}:${caller.line}`,
      caller.linked || !file ? '' : '(by name only)',
      caller.symbol ?? '',
      caller.text,
    ]);
  const details = [
    ...(before === undefined ? [] : [`was: ${before}`, `now: ${signature ?? ''}`]),
    ...table(rows),
    ...(callers.length > limit ? [`… and ${callers.length - limit} more (--limit)`] : []),
  ];
  const heading = [symbol, place, ...(change ? [CHANGES[change]] : []), count(callers.length, 'use')];
  return [oneLine(heading.join(' · ')), ...details.map((detail) => `  ${detail}`)].join('\n');
}

function rest(files: readonly string[], symbols: readonly CalledSymbol[]): string {
  if (files.length === 0) return 'There are no uncommitted changes.';
  const withSymbols = new Set(symbols.map(({ file }) => file));
  const others = files.filter((file) => !withSymbols.has(file));
  return others.length > 0 ? oneLine(`Changed outside any symbol: ${others.join(', ')}`) : '';
}
