import type { Command } from 'commander';
import { byReason, formatLeftOut } from '../../../packs/context/files/left-out';
import { phrasingsOf, search as searchIndex } from '../../../packs/context/search/search';
import { updateIndex } from '../../../packs/context/store/update';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';

const NOTHING = 'Nothing matches. The search goes by words, so try those that the code itself might use.';

interface Options extends FormatOptions {
  readonly limit: number;
}

export function search(program: Command): void {
  program
    .command('search')
    .description('find code by what it does')
    .argument('<query...>', 'a question in plain words, or several phrasings of it, each in quotes')
    .option('--limit <number>', 'how many files', positiveInteger, 10)
    .addOption(formatOption())
    .action(async (query: string[], { limit, format }: Options) => {
      const { project } = currentContext();
      const index = await updateIndex(project);
      const results = searchIndex(index, phrasingsOf(query), limit);
      const leftOut = byReason(index.leftOut);
      if (format === 'json') return printJson({ results, leftOut });
      const rows = results.map(({ file, line, score, owner, text }) => [
        score.toFixed(2),
        `${file}:${line}`,
        owner ? `${owner} › ${text}` : text,
      ]);
      print([table(rows).join('\n') || NOTHING, ...formatLeftOut(leftOut)].join('\n\n'));
    });
}
