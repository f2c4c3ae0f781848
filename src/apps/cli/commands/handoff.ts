import { Option, type Command } from 'commander';
import {
  handoffs,
  handoffSources,
  NO_HANDOFF,
  readHandoff,
  requireCurrent,
  titleOf,
  type Handoff,
} from '../../../packs/context/handoff/read';
import { STATUSES } from '../../../packs/context/handoff/status';
import { projectRelative } from '../../../platform/paths';
import { formatAge } from '../../../platform/text';
import { sessionStarting } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';

interface Options extends FormatOptions {
  readonly list?: boolean;
  readonly session?: string;
}

export function handoff(program: Command): void {
  program
    .command('handoff')
    .description('print the latest handoff: what the last session was doing, and why it stopped')
    .option('--session <id>', 'another session, by the start of its id')
    .addOption(new Option('--list', 'list the sessions instead, by their goal').conflicts('session'))
    .addOption(formatOption())
    .action((options: Options, command: Command) => {
      const { format, list, session } = options;
      const { project } = currentContext();
      if (list) return printSessions(project, options);
      const found = requireCurrent(
        session === undefined
          ? handoffs(project).next().value
          : readHandoff(project, sessionStarting(session, handoffSources(project), command)),
      );
      if (format === 'json') printJson({ ...jsonOf(project, found), text: found.text });
      else print(found.text.trimEnd());
    });
}

function printSessions(project: string, { format }: Options): void {
  const all = [...handoffs(project)];
  if (format === 'json') return printJson({ sessions: all.map((each) => jsonOf(project, each)) });
  const rows = all.map((each) => [
    formatAge(each.timeMs),
    each.host,
    each.session,
    STATUSES[each.status].label,
    titleOf(each),
  ]);
  print(table(rows).join('\n') || NO_HANDOFF);
}

function jsonOf(project: string, { host, session, goal, status, path, timeMs }: Handoff): object {
  return { host, session, goal, status, path: projectRelative(project, path), time: new Date(timeMs) };
}
