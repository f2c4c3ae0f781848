import type { Command } from 'commander';
import { readHistory } from '../../../../packs/workflow/history';
import { formatHistory } from '../../../../packs/workflow/history-text';
import { positiveInteger } from '../../arguments';
import { currentContext } from '../../context';
import { formatOption, print, printJson, type FormatOptions } from '../../output';

const SHOWN = 20;

export function history(group: Command): void {
  group
    .command('history')
    .description('show the runs of the workflow hooks, the newest first')
    .option('--last <number>', `only this many; as text, ${SHOWN} by default`, positiveInteger)
    .addOption(formatOption())
    .action(({ format, last }: FormatOptions & { last?: number }) => {
      const { project, disk } = currentContext();
      if (format === 'json') printJson({ runs: readHistory(project, disk, last) });
      else print(formatHistory(readHistory(project, disk, last ?? SHOWN)));
    });
}
