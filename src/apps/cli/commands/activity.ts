import { Option, type Command } from 'commander';
import type { ProjectContext } from '../../../hosts/host';
import { Refusal } from '../../../platform/errors';
import { projectRelative } from '../../../platform/paths';
import { EXPORTS } from '../../../sessions/activity/export';
import type { Recording } from '../../../sessions/activity/mark';
import { stepOf, type NamedCall, type Session } from '../../../sessions/activity/step';
import { turnsOf } from '../../../sessions/activity/turns';
import { sessionsOf } from '../../../sessions/steps/listing';
import { Overviews } from '../../../sessions/steps/overviews';
import { SessionReader } from '../../../sessions/steps/session-reader';
import type { ChangedFile } from '../../../sessions/steps/shown';
import { followActivity } from '../activity-follow';
import { listText, sessionText, stepText } from '../activity-text';
import { positiveInteger, sessionStarting } from '../arguments';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson } from '../output';

const NO_ACTIVITY = 'No activity yet. `tackle status` shows whether the hooks that record it work.';
const NO_RECORDING: Recording = { host: '', session: '', calls: [], marks: [] };

interface Options {
  readonly format: 'text' | 'json' | 'trace';
  readonly list?: boolean;
  readonly follow?: boolean;
  readonly session?: string;
  readonly step?: string;
  readonly changes?: true | string;
  readonly last?: number;
}

export function activity(program: Command): void {
  program
    .command('activity')
    .description('show the latest session: its tool calls, their hooks, its time and its cost')
    .option('--session <id>', 'another session, by the start of its id')
    .option('--last <number>', 'only this many of the latest calls', positiveInteger)
    .option('--list', 'list the sessions instead, those of other worktrees too')
    .addOption(new Option('--follow', 'go on printing calls as they are made').conflicts('list'))
    .addOption(
      new Option('--step <id>', "one call's input, output and diff, by its id or its number").conflicts([
        'list',
        'follow',
      ]),
    )
    .addOption(
      new Option('--changes [turn]', 'what the session has changed, or the turn of this number').conflicts([
        'list',
        'follow',
        'step',
      ]),
    )
    .addOption(formatOption('trace'))
    .action((options: Options, command: Command) => {
      const { format, list, follow, step, changes, last } = options;
      if (format === 'trace' && (list ?? follow ?? step ?? changes))
        command.error('error: a trace is of one session as it stands', { exitCode: EXIT.usage });
      const context = currentContext();
      const sessions = sessionsOf(context);
      if (list) return printSessions(context, sessions, options);
      const named =
        options.session === undefined ? undefined : sessionStarting(options.session, sessions, command);
      if (follow) return followActivity(context, { id: named?.id, last, asJson: format === 'json' });
      // An agent that asks means its own session, however busy another worktree is.
      const session = named ?? sessions.find((each) => each.project === context.project) ?? sessions[0];
      if (!session && (step ?? changes)) throw new Refusal(NO_ACTIVITY);
      if (!session) return format === 'text' ? print(NO_ACTIVITY) : printJson(EXPORTS[format](NO_RECORDING));
      const reader = new SessionReader(session, context);
      const whole = reader.readRecording();
      if (step !== undefined) return printStep(reader, callNamed(step, whole), options);
      if (changes)
        return printChanges(reader.changes({ turn: turnNamed(changes, whole), mayRunGit: true }), options);
      if (format !== 'text') return printJson(EXPORTS[format](tail(whole, last)));
      print(sessionText(reader, whole, tail(whole, last)));
    });
}

function printSessions(context: ProjectContext, found: readonly Session[], { format }: Options): void {
  const overviews = new Overviews(context);
  overviews.update(found);
  const sessions = found.map((session) => ({ ...session, overview: overviews.of(session) }));
  if (format === 'text') return print(listText(sessions) || NO_ACTIVITY);
  printJson({
    sessions: sessions.map((each) => ({
      host: each.host,
      session: each.session,
      lastActive: new Date(each.lastActiveMs),
      folder: projectRelative(context.project, each.project) || '.',
      ...each.overview,
    })),
  });
}

function printStep(reader: SessionReader, call: NamedCall, { format }: Options): void {
  const content = reader.content(call.key);
  if (format === 'text') return print(stepText(call, content));
  const { input, output, changes, reason } = content;
  const diff = changes.map((change) => change.diff).join('\n') || null;
  printJson({ step: stepOf(call, reader.session), input, output, diff, reason });
}

function printChanges(files: readonly ChangedFile[], { format }: Options): void {
  const changes = files.map(({ file, change }) => ({ file, diff: change?.diff ?? null }));
  if (format === 'json') return printJson({ changes });
  const texts = changes.map(({ file, diff }) => diff ?? `${file} was written by a command.`);
  print(texts.join('\n\n') || 'No changes on record.');
}

function callNamed(name: string, { calls }: Recording): NamedCall {
  const call = calls.find(({ id }) => id === name) ?? calls[Number(name) - 1];
  if (!call) throw new Refusal(`This session has no step "${name}". For another session's, add --session.`);
  return call;
}

function turnNamed(number: true | string, { calls, marks }: Recording): string | undefined {
  if (number === true) return undefined;
  const turn = turnsOf(calls, marks)[Number(number) - 1];
  if (!turn) throw new Refusal(`This session has no turn ${number}.`);
  return turn.id ?? '';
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
