import type { Command } from 'commander';
import { listSessions } from '../../activity/log-files';
import { LogReader } from '../../activity/log-reader';
import { formatDuration, outcomeInWords, type SessionInfo, type Step } from '../../activity/step';
import { Refusal } from '../../base/errors';
import { count } from '../../base/text';
import { positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { formatOption, print, printJson, table, type FormatOptions } from '../output';

const NO_ACTIVITY = 'No activity yet. `tackle status` shows whether the hooks that record it work.';

interface Options extends FormatOptions {
  readonly list?: boolean;
  readonly session?: string;
  readonly last?: number;
}

export function activity(program: Command): void {
  program
    .command('activity')
    .description('show the tool calls of the latest session')
    .option('--session <id>', 'another session, by the start of its id')
    .option('--last <number>', 'only this many of the latest calls', positiveInteger)
    .option('--list', 'list the sessions instead')
    .addOption(formatOption())
    .action((options: Options) => {
      const { project } = currentContext();
      const sessions = listSessions(project);
      if (options.list) return printSessions(sessions, options);
      const session =
        options.session === undefined ? sessions[0] : sessionStarting(options.session, sessions);
      printSteps(session, session ? new LogReader(project, session.key).readChanges() : [], options);
    });
}

function sessionStarting(id: string, sessions: readonly SessionInfo[]): SessionInfo {
  const exact = sessions.filter(({ session }) => session === id);
  const [match, another] =
    exact.length > 0 ? exact : sessions.filter(({ session }) => session.startsWith(id));
  if (match && !another) return match;
  throw new Refusal(
    `${match ? 'More than one session' : 'No session'} starts with "${id}". \`tackle activity --list\` lists them.`,
  );
}

function printSessions(sessions: readonly SessionInfo[], { format }: Options): void {
  const listed = sessions.map(({ host, session, lastActiveMs }) => ({
    host,
    session,
    lastActive: new Date(lastActiveMs),
  }));
  if (format === 'json') return printJson({ sessions: listed });
  print(
    table(listed.map(({ host, session, lastActive }) => [lastActive.toLocaleString(), host, session])).join(
      '\n',
    ) || NO_ACTIVITY,
  );
}

function printSteps(session: SessionInfo | undefined, all: readonly Step[], { format, last }: Options): void {
  const steps = last ? all.slice(-last) : all;
  if (format === 'json') return printJson({ steps });
  if (!session) return print(NO_ACTIVITY);
  const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
  const lines = table(
    steps.map((step) => [
      clock.format(new Date(step.startedAt)),
      outcomeInWords(step),
      step.durationMs === null ? '' : formatDuration(step.durationMs),
      step.task?.id ?? '',
      step.agent === null ? step.tool : `${step.agent} › ${step.tool}`,
      [...step.files, step.summary].join(' '),
    ]),
  );
  print([`Session ${session.session} (${session.host}): ${count(all.length, 'call')}`, ...lines].join('\n'));
}
