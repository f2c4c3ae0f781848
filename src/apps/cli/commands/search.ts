import type { Command } from 'commander';
import { byReason, formatLeftOut } from '../../../packs/context/files/left-out';
import { updateSearchIndex } from '../../../packs/context/search/documents';
import { firstResults } from '../../../packs/context/search/first-results';
import { phrasingsOf, search as searchIndex, type SearchResult } from '../../../packs/context/search/search';
import { inert } from '../../../platform/text';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';
import { MANY_FILES, progressReporter } from '../progress';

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
      const phrasings = phrasingsOf(query);
      const index = await updateSearchIndex(project, {
        onProgress: progressReporter(),
        async onBacklog(unread, indexed) {
          if (unread.length < MANY_FILES || format === 'json') return;
          const { results, searched } = await firstResults(project, phrasings, unread, indexed);
          const heading = `First results, from ${searched} of ${unread.length + indexed.length} files:`;
          if (results.length > 0) console.error(inert(`${heading}\n${formatResults(results)}\n`));
        },
      });
      const results = await searchIndex(index, phrasings, limit);
      const leftOut = byReason(index.leftOut);
      if (format === 'json') return printJson({ results, leftOut });
      print([formatResults(results) || NOTHING, ...formatLeftOut(leftOut)].join('\n\n'));
    });
}

function formatResults(results: readonly SearchResult[]): string {
  const rows = results.map(({ file, line, score, owner, text }) => [
    score.toFixed(2),
    `${file}:${line}`,
    owner ? `${owner} › ${text}` : text,
  ]);
  return table(rows).join('\n');
}
