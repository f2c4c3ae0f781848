// Holds what a file's commit would change against what its owner wrote, by the host's transcript. Times alone cannot
// show an edit that someone else made in between.
import { join, posix, resolve } from 'node:path';
import type { ProjectContext } from '../../../hosts/host';
import { findBlobs, readBlobs } from '../../../platform/git/blobs';
import { resolveSymlinks } from '../../../platform/paths';
import { outlineCommand } from '../../../sessions/activity/command-outline';
import type { Session } from '../../../sessions/activity/step';
import { sessionsOf } from '../../../sessions/steps/listing';
import { SessionReader } from '../../../sessions/steps/session-reader';
import type { Claim } from '../claims';
import { checkoutOf } from './attribute';
import { bytesOf, MAX_BYTES } from './digest';
import { isReplayed, type Step } from './replay';
import type { ContentCheck } from './settle';
import { effectsOfCall, names, type CallEffects } from './writes';

interface OwnCall extends CallEffects {
  readonly startMs: number;
  /** What it did to the files at these absolute paths. */
  readonly stepsOn: (paths: readonly string[]) => Step[];
}

export function contentCheck(context: ProjectContext): ContentCheck {
  return (claim, paths) => (paths.length > 0 ? unexplainedFiles(context, claim, paths) : []);
}

/** Those of `paths` that hold changes which the calls of the task's owners do not account for. */
function unexplainedFiles(context: ProjectContext, claim: Claim, paths: readonly string[]): string[] {
  const folder = resolveSymlinks(checkoutOf(context.project, claim));
  const calls = sessionsOf(context)
    .filter(({ key }) => claim.periods.some(({ owner }) => owner === key))
    .flatMap((session) => callsOf(session, context, folder, claim.periods[0]?.fromMs ?? 0))
    .sort((a, b) => a.startMs - b.startMs);
  const files = paths.map((path) => {
    const bytes = bytesOf(join(folder, path));
    const own = calls.filter((call) => names(call, folder, path, { isGone: bytes === null, hasMoved: true }));
    const sources = own.filter(({ copies }) => copies).flatMap((call) => sourcesOf(call, path));
    return { path, bytes, own, sources: [...new Set([path, ...sources])] };
  });
  const origins = files.flatMap(({ sources }) => sources);
  const blobs = findBlobs(
    folder,
    origins.map((path) => `HEAD:./${path}`),
  );
  const committed = new Map(readBlobs(folder, blobs, MAX_BYTES).map((blob, index) => [origins[index], blob]));

  return files.flatMap(({ path, bytes, own, sources }) => {
    if (bytes === null && own.some(({ removes }) => removes)) return [];
    const isFrom = (source: string): boolean =>
      isReplayed(
        committed.get(source)?.toString() ?? '',
        bytes?.toString() ?? '',
        calls
          .filter((call) => own.includes(call) || names(call, folder, source))
          .flatMap((call) => call.stepsOn([join(folder, source), join(folder, path)])),
      );
    return bytes !== undefined && sources.some(isFrom) ? [] : path;
  });
}

function callsOf(session: Session, context: ProjectContext, folder: string, sinceMs: number): OwnCall[] {
  const reader = new SessionReader(session, context);
  return reader.readRecording().calls.flatMap((call) => {
    const { key, status, startMs } = call;
    if (startMs + (call.durationMs ?? Infinity) < sinceMs || !effectsOfCall(call, session.project)) return [];
    const content = reader.content(key);
    const [command, edits] = [content.input ?? '', status === 'ok' ? content.changes : []];
    // The outline from before the call lacks the files that it has made.
    const summary = `${call.summary} ; ${outlineCommand(command, folder)}`;
    const effects = effectsOfCall({ ...call, summary }, session.project);
    const stepsOn: OwnCall['stepsOn'] = (paths) =>
      effects?.isShell
        ? [{ command }]
        : edits.filter(({ file }) => paths.includes(resolveSymlinks(resolve(session.project, file))));
    return effects ? { ...effects, startMs, stepsOn } : [];
  });
}

/** Where a command may have moved or copied the file from: a file that it names, or one in such a folder. */
function sourcesOf({ names: given }: OwnCall, path: string): string[] {
  const tails = path.split('/').map((_, index, parts) => parts.slice(index + 1).join('/'));
  return given
    .flatMap((name) => tails.map((tail) => posix.join(name, tail)))
    .filter((source) => !/^(\/|\.\.\/)|\n/.test(source));
}
