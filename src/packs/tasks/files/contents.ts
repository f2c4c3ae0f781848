// Holds what a file's commit would change against what its owner wrote, by the host's transcript. Times alone cannot
// show an edit that someone else made in between.
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { scan } from '../../../analysis/inventory/scan';
import type { ProjectContext } from '../../../hosts/host';
import { MEGABYTE } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { HOOKS_FOLDER } from '../../../platform/layout';
import { resolveSymlinks } from '../../../platform/paths';
import { outlineCommand } from '../../../sessions/activity/command-outline';
import type { Session } from '../../../sessions/activity/step';
import { hostOf, sessionsOf } from '../../../sessions/steps/listing';
import { SessionReader } from '../../../sessions/steps/session-reader';
import type { StepContent } from '../../../sessions/steps/shown';
import type { Claim } from '../claims';
import { checkoutOf } from './attribute';
import { isNameOf } from './commands';
import { isExplained, type Work } from './explain';
import type { ContentCheck } from './settle';
import { names } from './verdict';
import { effectsOfCall, type CallEffects } from './writes';

/** A host may note a call's end a little before the file system notes its write. */
const CLOCK_MS = 50;
const MAX_BYTES = 20 * MEGABYTE;

interface OwnCall extends CallEffects {
  readonly startMs: number;
  readonly endMs: number;
  readonly session: Session;
  readonly content: StepContent;
}

export function contentCheck(context: ProjectContext): ContentCheck {
  return (claim, paths) => unexplainedFiles(context, claim, paths);
}

/** Those of `paths` that hold changes which the calls of the task's owners do not account for. */
function unexplainedFiles(context: ProjectContext, claim: Claim, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const folder = resolveSymlinks(checkoutOf(context.project, claim));
  const sessions = sessionsOf(context).filter(({ key }) => claim.periods.some(({ owner }) => owner === key));
  const calls = sessions
    .flatMap((session) => callsOf(session, context, folder, claim.periods[0]?.fromMs ?? 0))
    .sort((a, b) => a.startMs - b.startMs);
  const runsEditHooks = sessions.some((session) => hasEditHooks(context, session));
  const files = paths.map((path) => {
    const [text, timeMs] = [textOf(join(folder, path)), attempt(() => lstatSync(join(folder, path)).ctimeMs)];
    const own = calls.filter((call) => names(call, folder, path, { isGone: !timeMs, hasMoved: true }));
    const sources = own.filter(({ copies }) => copies).flatMap((call) => sourcesOf(call, path));
    return { path, text, timeMs, own, sources: [...new Set([path, ...sources])] };
  });
  const origins = files.flatMap(({ sources }) => sources);
  const blobs = findBlobs(
    folder,
    origins.map((path) => `HEAD:./${path}`),
  );
  const committed = new Map(
    readBlobs(folder, blobs, MAX_BYTES).map((blob, index) => [origins[index], blob?.toString()]),
  );

  return files.flatMap(({ path, text, timeMs, own, sources }) => {
    const commands = own.filter(({ isShell }) => isShell);
    if (!timeMs && commands.length > 0) return [];
    const isDuring = ({ startMs, endMs }: OwnCall): boolean =>
      startMs - CLOCK_MS <= (timeMs ?? 0) && (timeMs ?? 0) <= endMs + CLOCK_MS;
    const mayBeFormatted =
      (runsEditHooks && own.length > commands.length) ||
      calls.some((call) => call.mayWriteAny && !own.includes(call) && isDuring(call));
    const workFrom = (source: string): Work => ({
      edits: editsOf(calls, [join(folder, source), join(folder, path)]),
      commands: commands.map((call) => call.content.input ?? ''),
      isOverwritten: commands.some(({ overwritten }) => overwritten.some((name) => isNameOf(name, path))),
      isLast: own.some(({ endMs }) => (timeMs ?? 0) <= endMs + CLOCK_MS),
      mayBeFormatted,
    });
    const isOwn = (source: string): boolean =>
      text !== undefined && isExplained(committed.get(source) ?? '', text, workFrom(source));
    return sources.some(isOwn) ? [] : path;
  });
}

function callsOf(session: Session, context: ProjectContext, folder: string, sinceMs: number): OwnCall[] {
  const reader = new SessionReader(session, context);
  return reader.readRecording().calls.flatMap((call) => {
    const { key, status, startMs, durationMs, waitingMs = 0 } = call;
    const endMs = status === 'running' ? Date.now() : startMs + waitingMs + (durationMs ?? 0);
    if (endMs < sinceMs || !effectsOfCall(call, session.project)) return [];
    const content = reader.content(key);
    // The outline from before the call lacks the files that it has made.
    const summary = `${call.summary} ; ${outlineCommand(content.input ?? '', folder)}`;
    const effects = effectsOfCall({ ...call, summary }, session.project);
    return effects ? { ...effects, startMs, endMs, session, content } : [];
  });
}

function editsOf(calls: readonly OwnCall[], paths: readonly string[]): Work['edits'] {
  return calls
    .filter(({ files }) => files.some((file) => paths.includes(file)))
    .flatMap(({ session, content }) =>
      content.changes.filter(({ file }) => paths.includes(resolveSymlinks(resolve(session.project, file)))),
    );
}

/** Where a command may have moved or copied the file from: a file that it names, or one in such a folder. */
function sourcesOf({ names: given }: OwnCall, path: string): string[] {
  const tails = path.split('/').map((_, index, parts) => parts.slice(index + 1).join('/'));
  return given
    .flatMap((name) => tails.map((tail) => posix.join(name, tail)))
    .filter((source) => !/^(\/|\.\.\/)|\n/.test(source));
}

/** Whether a hook of the user's, such as a formatter, may write a file again after each edit. */
function hasEditHooks(context: ProjectContext, session: Session): boolean {
  const host = hostOf(session);
  const name = host?.wiring.eventFor({ event: 'PostToolUse' });
  const hooks = scan(context).files.flatMap((file) => (file.host === host ? file.hooks : []));
  return hooks.some(({ event, command = '' }) => event.key === name && !command.includes(HOOKS_FOLDER));
}

/** As git would store it. Empty for a file that is gone, and nothing for one that is too large to compare. */
function textOf(path: string): string | undefined {
  const stats = attempt(() => lstatSync(path));
  if (!stats) return '';
  if (stats.isSymbolicLink()) return readlinkSync(path);
  return stats.isFile() && stats.size <= MAX_BYTES ? attempt(() => readFileSync(path, 'utf8')) : undefined;
}
