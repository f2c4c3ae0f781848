import type { Command } from 'commander';
import { isWithin } from '../../../packs/context/files/kinds';
import { byReason, formatLeftOut } from '../../../packs/context/files/left-out';
import { notInProject, typedPath } from '../../../packs/context/files/list';
import { pack as packIndex, type PackTarget } from '../../../packs/context/pack/pack';
import { updateIndex } from '../../../packs/context/store/update';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printError, printJson, type FormatOptions } from '../output';
import { progressReporter } from '../progress';

interface Options extends FormatOptions {
  readonly budget: number;
}

export function pack(program: Command): void {
  program
    .command('pack')
    .description('print the directory tree and the signatures that matter most')
    .argument('[path or query...]', 'a file or folder, or a question; by default, the whole project')
    .option('--budget <tokens>', 'the most that it may take', positiveInteger, 4000)
    .addOption(formatOption())
    .action(async (words: string[], { budget, format }: Options) => {
      const { project } = currentContext();
      const subject = subjectOf(project, words.join(' '));
      const index = await updateIndex(project, { onProgress: progressReporter() });
      const packed = await packIndex(index, subject, budget);
      const leftOut = byReason(
        index.leftOut.filter(({ path }) => !('path' in subject) || isWithin(subject.path, path)),
      );
      if (format === 'json') return printJson({ ...packed, budget, leftOut });
      if (packed.text) print(packed.text.trimEnd());
      else printError('There is nothing to pack: no indexed file matches, or the budget is too small.');
      // The budget is for the pack alone.
      formatLeftOut(leftOut).forEach(printError);
    });
}

function subjectOf(project: string, argument: string): PackTarget {
  const path = argument && typedPath(project, argument);
  if (path !== undefined) return { path };
  if (/^\S*[/\\]\S*$/.test(argument)) throw notInProject(argument);
  return { question: argument };
}
