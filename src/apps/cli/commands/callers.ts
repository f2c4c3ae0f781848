import type { Command } from 'commander';
import { callersOfChange, callersOfNames, type CalledSymbol } from '../../../packs/context/callers/callers';
import { changeIn, describeChange } from '../../../packs/context/change';
import { formatLeftOut } from '../../../packs/context/files/left-out';
import { updateIndex } from '../../../packs/context/store/update';
import { count, oneLine } from '../../../platform/text';
import { baseOption, positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';

const CHANGES = { removed: 'removed', signature: 'signature changed', body: 'body changed', added: 'added' };
const EXPORT_CHANGES = { ...CHANGES, removed: 'no longer exported', added: 'newly exported' };

interface Options extends FormatOptions {
  readonly base?: string;
  readonly limit: number;
}

export function callers(program: Command): void {
  program
    .command('callers')
    .description('show where symbols are used')
    .argument('[symbols...]', 'names, such as total or Cart.total; by default, what you have changed')
    .addOption(baseOption())
    .option('--limit <number>', 'how many uses of each to print as text', positiveInteger, 15)
    .addOption(formatOption())
    .action(async (names: string[], { base, limit, format }: Options, command: Command) => {
      if (names.length > 0 && base !== undefined) command.error('error: give either names or --base');
      const { project } = currentContext();
      const change = names.length > 0 ? undefined : changeIn(project, base);
      const index = await updateIndex(project);
      const result = change ? callersOfChange(index, change) : callersOfNames(index, names);
      if (format === 'json') return printJson(result);
      const blocks = [
        change && oneLine(describeChange(change)),
        ...result.symbols.map((symbol) => describe(symbol, limit)),
        rest(result.files ?? [], result.symbols),
        ...formatLeftOut(result.leftOut),
      ];
      print(blocks.filter(Boolean).join('\n\n').trimEnd());
    });
}

function describe(
  { symbol, file, line, signature, change, isExport, before, callers }: CalledSymbol,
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
  const heading = [
    symbol,
    place,
    ...(change ? [(isExport ? EXPORT_CHANGES : CHANGES)[change]] : []),
    count(callers.length, 'use'),
  ];
  return [oneLine(heading.join(' · ')), ...details.map((detail) => `  ${detail}`)].join('\n');
}

function rest(files: readonly string[], symbols: readonly CalledSymbol[]): string {
  const withSymbols = new Set(symbols.map(({ file }) => file));
  const others = files.filter((file) => !withSymbols.has(file));
  return others.length > 0 ? oneLine(`Changed outside any symbol: ${others.join(', ')}`) : '';
}
