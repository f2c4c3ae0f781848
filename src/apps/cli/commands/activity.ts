import { Option, type Command } from 'commander';
import { EXPORTS } from '../../../sessions/activity/export';
import { LogReader } from '../../../sessions/activity/log-reader';
import type { Recording } from '../../../sessions/activity/mark';
import { byStart, subjectOf, type Session } from '../../../sessions/activity/step';
import { summaryOf } from '../../../sessions/activity/summary';
import { sessionsOfWorktrees } from '../../../sessions/activity/worktrees';
import { projectRelative } from '../../../platform/paths';
import { count, oneLine } from '../../../platform/text';
import { followActivity } from '../activity-follow';
import { cellsOf, headingOf, isPrinted } from '../activity-output';
import { positiveInteger, sessionStarting } from '../arguments';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson, table } from '../output';

const NO_ACTIVITY = 'No activity yet. `tackle status` shows whether the hooks that record it work.';
const NO_RECORDING: Recording = { host: '', session: '', calls: [], marks: [] };

interface Options {
  readonly format: 'text' | 'json' | 'trace';
  readonly list?: boolean;
  readonly follow?: boolean;
  readonly session?: string;
  readonly last?: number;
}

export function activity(program: Command): void {
  program
    .command('activity')
    .description('show the tool calls of the latest session')
    .option('--session <id>', 'another session, by the start of its id')
    .option('--last <number>', 'only this many of the latest calls', positiveInteger)
    .option('--list', 'list the sessions instead, those of other worktrees too')
    .addOption(new Option('--follow', 'go on printing calls as they are made').conflicts('list'))
    .addOption(formatOption('trace'))
    .action((options: Options, command: Command) => {
      const { format, list, follow, last } = options;
      if (format === 'trace' && (list ?? follow))
        command.error('error: a trace is of one session as it stands', { exitCode: EXIT.usage });
      const { project } = currentContext();
      const sessions = sessionsOfWorktrees(project);
      if (list) return printSessions(project, sessions, options);
      const named =
        options.session === undefined ? undefined : sessionStarting(options.session, sessions, command);
      if (follow) return followActivity(project, { id: named?.id, last, asJson: format === 'json' });
      // An agent that asks means its own session, however busy another worktree is.
      const session = named ?? sessions.find((each) => each.project === project) ?? sessions[0];
      const whole = session ? new LogReader(session.project, session.key).readRecording() : NO_RECORDING;
      if (format !== 'text') return printJson(EXPORTS[format](tail(whole, last)));
      print(session ? textOf(session, whole, last) : NO_ACTIVITY);
    });
}

function printSessions(project: string, sessions: readonly Session[], { format }: Options): void {
  if (format === 'json') {
    return printJson({
      sessions: sessions.map((each) => ({
        host: each.host,
        session: each.session,
        lastActive: new Date(each.lastActiveMs),
        folder: projectRelative(project, each.project) || '.',
      })),
    });
  }
  const rows = sessions.map(({ host, session, place, lastActiveMs }) => [
    new Date(lastActiveMs).toLocaleString(),
    host,
    session,
    place,
  ]);
  print(table(rows).join('\n') || NO_ACTIVITY);
}

function tail(recording: Recording, last = Infinity): Recording {
  if (last >= recording.calls.length) return recording;
  const calls = recording.calls.slice(-last);
  return {
    ...recording,
    calls,
    marks: recording.marks.filter(({ startMs }) => startMs >= (calls[0]?.startMs ?? 0)),
  };
}

function textOf(session: Session, whole: Recording, last?: number): string {
  const { calls, marks } = tail(whole, last);
  const repeats = summaryOf(whole.calls).repeats.filter(({ isOver }) => !isOver);
  return [
    `${headingOf(session)}: ${count(whole.calls.length, 'call')}`,
    ...table([...marks.filter(isPrinted), ...calls].sort(byStart).map(cellsOf)),
    ...repeats.map(({ calls, last }) =>
      oneLine(`Failed ${calls.length} times in a row: ${last.tool} ${subjectOf(last)}`),
    ),
  ].join('\n');
}
