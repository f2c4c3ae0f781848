// The calls in the activity log that may have written files, and the user's saves in the editor.
import { existsSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../../platform/errors';
import { LineReader } from '../../../platform/line-reader';
import { resolveSymlinks } from '../../../platform/paths';
import { readStateJson, statePath, writeStateJson } from '../../../platform/state-folder';
import { asFields, asNumber } from '../../../platform/unknown';
import { parseEntry, type LogEntry, type LoggedCall } from '../../../sessions/activity/entry';
import { listSessions, logPath } from '../../../sessions/activity/log-files';
import { effectsOf, isNameOf, type CommandEffects } from './commands';

const SHELL_TOOL = /^(bash|powershell|\w*shell\w*)$/i;
const EDIT_TOOL = /edit|(?<!todo)write(?!_todos)|replace|patch|^create$/i;
const TURN_ENDS = ['Stop', 'Interrupt', 'SessionEnd'];
const MAX_WAIT_MS = 2000;
const POLL_MS = 200;
const MAX_SAVES = 500;

export interface CallEffects extends CommandEffects {
  /** What an edit tool was given, as absolute paths. */
  readonly files: readonly string[];
  readonly isShell: boolean;
}

export interface Write extends CallEffects {
  readonly session: string;
  /** As the hooks saw them, which is a little late. */
  readonly fromMs: number;
  readonly toMs: number;
  /** Set while the log holds no end, so that it may never have run. */
  readonly isOpen: boolean;
}

/** Those of the sessions that were active since then. A session that has logged no call at all is left out. */
export function writesSince(
  project: string,
  timeMs: number,
  only?: readonly unknown[],
): Map<string, Write[]> {
  return new Map(
    listSessions(project)
      .filter(({ key, lastActiveMs }) => lastActiveMs >= timeMs && (only?.includes(key) ?? true))
      .flatMap(({ key }) => {
        const writes = writesOf(project, key, timeMs);
        return writes ? [[key, writes] as const] : [];
      }),
  );
}

/** Hooks log in the background. This waits until they have logged the command that the session runs now. */
export async function waitForLog(project: string, session: string): Promise<void> {
  const deadline = Date.now() + MAX_WAIT_MS;
  if (!listSessions(project).some(({ key }) => key === session)) return;
  for (let isUpToDate = false; !isUpToDate && Date.now() < deadline;) {
    const open =
      writesOf(project, session, deadline - 10 * MAX_WAIT_MS)?.filter(({ isOpen }) => isOpen) ?? [];
    isUpToDate = open.length === 1 && open.every(({ isShell }) => isShell);
    // Also once it is, since hooks finish in any order.
    await sleep(POLL_MS);
  }
}

/** When the user last saved each file, by its absolute path. */
export function savesIn(project: string): Map<string, number> {
  const saves = Object.entries(asFields(readStateJson(statePath(project, 'saves.json'))));
  return new Map(saves.map(([path, timeMs]) => [path, asNumber(timeMs) ?? 0]));
}

export function noteSave(project: string, path: string): void {
  const others = [...savesIn(project)].filter(([each]) => each !== path).slice(-MAX_SAVES);
  writeStateJson(
    project,
    statePath(project, 'saves.json'),
    Object.fromEntries([...others, [path, Date.now()]]),
  );
}

/** Nothing, for a tool that writes no files. */
export function effectsOfCall(
  { tool, files: given, summary }: Pick<LoggedCall, 'tool' | 'files' | 'summary'>,
  project: string,
): CallEffects | undefined {
  const isShell = SHELL_TOOL.test(tool);
  if (!isShell && !EDIT_TOOL.test(tool)) return undefined;
  const files = isShell ? [] : given.map((file) => resolveSymlinks(resolve(project, file)));
  // An edit tool that names no file is as good as a command that names none.
  return { ...effectsOf(isShell ? summary || tool : files.length > 0 ? '' : tool), files, isShell };
}

/** A command also names a file by a folder that it has moved, or that is gone with it. */
export function names(
  write: CallEffects,
  folder: string,
  path: string,
  { isGone = false, hasMoved = false } = {},
): boolean {
  if (write.files.includes(join(folder, path))) return true;
  if (write.names.length === 0) return false;
  const paths = [path];
  for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above))
    if (isGone ? !existsSync(join(folder, above)) : write.copies && hasMoved) paths.push(above);
  return write.names.some((name) => paths.some((each) => isNameOf(name, each)));
}

function writesOf(project: string, session: string, sinceMs: number): Write[] | undefined {
  const [entries, lines] = [[] as LogEntry[], new LineReader(logPath(project, session), parseEntry)];
  const since = new Date(sinceMs).toISOString();
  attempt(() => {
    do lines.read((entry) => entry.receivedAt >= since && entries.push(entry));
    while (lines.isBehind);
  });
  if (!entries.some(({ payload }) => payload.calls.length > 0)) return undefined;

  const folder = resolveSymlinks(project);
  const [writes, open] = [[] as Write[], new Map<string, { call: LoggedCall; timeMs: number }>()];
  const add = (call: LoggedCall, fromMs: number, toMs: number, isOpen: boolean): void => {
    const effects = effectsOfCall(call, folder);
    if (effects && (effects.isShell || call.outcome !== 'failed'))
      writes.push({ ...effects, session, fromMs, toMs, isOpen });
  };
  const closeAll = (toMs: number): void => {
    for (const { call, timeMs } of open.values()) add(call, timeMs, toMs, true);
    open.clear();
  };
  const ended = new Set<string>();
  for (const { event, receivedAt, payload } of entries.sort((a, b) =>
    a.receivedAt.localeCompare(b.receivedAt),
  )) {
    const timeMs = Date.parse(receivedAt);
    if (TURN_ENDS.includes(event)) closeAll(timeMs);
    for (const call of payload.calls) {
      const key = call.id || `${call.tool} ${call.files.join()}`;
      if (event === 'PreToolUse' && !ended.has(call.id)) open.set(key, { call, timeMs });
      if (!/^PostToolUse/.test(event)) continue;
      const start = open.get(key);
      open.delete(key);
      if (call.id) ended.add(call.id);
      // The host's duration leaves out the wait for the user's permission.
      add(
        call,
        call.durationMs === undefined ? (start?.timeMs ?? timeMs) : timeMs - call.durationMs,
        timeMs,
        false,
      );
    }
  }
  closeAll(Date.now());
  return writes;
}
