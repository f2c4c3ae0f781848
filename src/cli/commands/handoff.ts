import type { Command } from 'commander';
import { projectRelative } from '../../base/paths';
import { requireHandoff } from '../../handoff/store';
import { currentContext } from '../context';
import { formatOption, print, printJson, type FormatOptions } from '../output';

export function handoff(program: Command): void {
  program
    .command('handoff')
    .description('print the latest handoff: what the last session was doing, and why it stopped')
    .addOption(formatOption())
    .action(({ format }: FormatOptions) => {
      const { project } = currentContext();
      const { path, timeMs, text } = requireHandoff(project);
      if (format === 'json')
        printJson({ path: projectRelative(project, path), time: new Date(timeMs), text });
      else print(text.trimEnd());
    });
}
