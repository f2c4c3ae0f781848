import type { Command } from 'commander';
import { Refusal } from '../../base/errors';
import { projectRelative } from '../../base/paths';
import { latestHandoff } from '../../handoff/store';
import { currentContext } from '../context';
import { formatOption, print, printJson, type FormatOptions } from '../output';

export function handoff(program: Command): void {
  program
    .command('handoff')
    .description('print the latest handoff: what the last session was doing, and why it stopped')
    .addOption(formatOption())
    .action(({ format }: FormatOptions) => {
      const { project } = currentContext();
      const latest = latestHandoff(project);
      if (!latest) throw new Refusal('There is no handoff yet. The context pack writes one as a turn or a session ends.');
      const { path, timeMs, text } = latest;
      if (format === 'json') printJson({ path: projectRelative(project, path), time: new Date(timeMs), text });
      else print(text.trimEnd());
    });
}
