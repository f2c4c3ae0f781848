import type { Disk } from '../../platform/disk';
import { Excerpt } from '../shell/excerpt';
import { ActionTracker } from './actions/tracker';
import { apply, literal, opaque } from './code';
import { newScope, type Files, type ScriptSetting } from './context';
import { TooLarge } from './flow';
import { Interpreter } from './interpreter';
import { javascript } from './javascript/library';
import { include, inlineProgram, newProcess, subshell, type Program } from './process';
import { python } from './python/library';
import { Recorder } from './recorder';
import { shell } from './shell/library';
import type { ScriptSummary } from './summary';
import { INPUT, UNKNOWN } from './value';

const MAX_CACHED = 2000;

/** A line for a shell, or a program and its arguments that are started with no shell. */
type CommandLine = string | readonly (string | undefined)[];

interface Cached {
  readonly summary: ScriptSummary;
  /** One for each answer of the disk that it rests on: whether that still holds. */
  readonly checks: readonly (() => boolean)[];
}

const caches = new WeakMap<Files, Map<string, Cached>>();

/** What a command would do with JSON on its standard input. None of it is run. */
export function summarize(
  command: CommandLine,
  setting: ScriptSetting & { readonly disk: Disk },
): ScriptSummary {
  const {
    disk,
    shell: { folder, variables },
    known = [],
    assumed,
  } = setting;
  const cache = caches.get(disk) ?? new Map<string, Cached>();
  caches.set(disk, cache);
  const key = JSON.stringify([
    command,
    folder,
    variables,
    [...known],
    assumed && [...assumed],
    setting.tracksActions,
  ]);
  const cached = cache.get(key);
  if (cached?.checks.every((holds) => holds())) return cached.summary;
  const checks: (() => boolean)[] = [];
  const noting =
    <T>(ask: (path: string) => T) =>
    (path: string): T => {
      const answer = ask(path);
      checks.push(() => ask(path) === answer);
      return answer;
    };
  const scripts = new Set<string>();
  const files: Files = {
    readText: noting((path) => {
      scripts.add(path);
      return disk.readText(path);
    }),
    isFile: noting((path) => disk.isFile(path)),
    isFolder: noting((path) => disk.isFolder(path)),
    realPath: noting((path) => disk.realPath(path)),
  };
  const summary = { ...interpret(command, { ...setting, disk: files }), scripts };
  if (cache.size === MAX_CACHED) cache.clear();
  cache.set(key, { summary, checks });
  return summary;
}

function interpret(command: CommandLine, setting: ScriptSetting): Omit<ScriptSummary, 'scripts'> {
  const run = new Interpreter(setting, { shell, python, javascript });
  const tracker = setting.tracksActions ? new ActionTracker(run) : undefined;
  run.observer = tracker;
  try {
    const program = programOf(run, command);
    const scope = newScope();
    scope.cells.set('@', { value: UNKNOWN });
    const status = subshell(run, () => include(run, program, scope), {
      process: newProcess(program.unit, UNKNOWN),
      stdin: { value: INPUT },
      output: { stdout: 'stdout', stderr: 'stderr' },
    });
    tracker?.followUncalled();
    return { ...run.record.summary(status, run.flow.printed), actions: tracker?.log.actions };
  } catch (error) {
    if (!(error instanceof TooLarge || error instanceof RangeError)) throw error;
    const record = new Recorder();
    record.unknowns.push({ kind: 'limit', at: { code: new Excerpt('') } });
    return { ...record.summary(UNKNOWN, 0n), actions: tracker?.log.actions };
  }
}

function programOf(run: Interpreter, command: CommandLine): Program {
  if (typeof command === 'string') return inlineProgram(run, command, { code: new Excerpt(command) }, shell);
  const none = { start: 0, end: 0 };
  const words = command.map((word) => (word === undefined ? opaque(none) : literal(none, word)));
  const unit = { code: new Excerpt(''), language: shell, sites: new Map() };
  return { unit, lowered: { code: apply(none, 'command', ...words) } };
}
