// Which of the changed files are a task's, by the activity log and the time of each file's last change.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { changedFiles, type ChangedFile } from '../../../platform/git/changes';
import { otherCheckouts } from '../../../platform/git/worktrees';
import { resolveSymlinks } from '../../../platform/paths';
import { covers, ownerOf, type Claim, type Claims, type Doubt } from '../claims';
import type { Task } from '../task';
import { names, savesIn, writesSince, type Write } from './writes';

/** How much later than a call its hook may start. */
const MAX_LAG_MS = 3000;

export const WAS_DIRTY = 'it had uncommitted changes when the task started';
export const UNKNOWN_AUTHOR = 'Tackle cannot tell who changed it';

interface Verdict extends Partial<Omit<Doubt, 'path'>> {
  /** Whether the owner has changed it. With a reason, it may hold other changes too. */
  readonly isOwn: boolean;
  /** What to say of a file of the owner's, if its contents do not bear that out. Unset once someone has vouched for it. */
  readonly suspicion?: string;
}

export type FileVerdict = Verdict & Pick<ChangedFile, 'path' | 'isUncommitted'>;

export const answered = (isOwn: boolean): Verdict =>
  isOwn ? { isOwn } : { isOwn, reason: 'excluded', needsAnswer: false };
const asking = (reason: string): Verdict => ({ isOwn: false, reason, needsAnswer: true });

export function checkoutOf(project: string, claim: Claim | undefined): string {
  return claim?.folder && existsSync(claim.folder) ? claim.folder : project;
}

/** The files that are the task's or may be. Those of other tasks, and those that have not changed, are not among them. */
export function attribute(claims: Claims, task: Task, claim: Claim): FileVerdict[] {
  const { project } = claims;
  const folder = resolveSymlinks(checkoutOf(project, claim));
  const startMs = claim.periods[0]?.fromMs ?? 0;
  const owners = claim.periods.map(({ owner }) => owner);
  const logs = [
    writesSince(project, startMs),
    ...otherCheckouts(project).map((other) => writesSince(other.project, startMs, owners)),
  ];
  const writes = logs.flatMap((log) => [...log.values()].flat());
  const neighbours = claims.all.filter(({ id, folder }) => id !== claim.id && folder === claim.folder);
  const unlogged = claim.periods.filter(({ owner = '' }) => !logs.some((log) => log.has(owner)));
  const [dirty, listed, saves] = [new Set(claim.dirty), new Set(task.files), savesIn(project)];
  const answers = new Map(claim.answers?.map(([path, ...answer]) => [path, answer]));

  const verdictOn = ({ path, timeMs, isGone, committedMs }: ChangedFile): Verdict | undefined => {
    const [isIncluded, answeredMs] = answers.get(path) ?? [false];
    if (answeredMs && (isGone || timeMs <= answeredMs)) return answered(isIncluded);
    // The time says nothing of a file that is gone, or has moved with its folder.
    const isTimed = !isGone && timeMs >= startMs;
    const fits = ({ fromMs, toMs }: Write, lagMs = MAX_LAG_MS): boolean =>
      !isTimed || covers({ fromMs: fromMs - lagMs, toMs }, Math.floor(timeMs));
    const named = writes.filter((write) => names(write, folder, path, { isGone, hasMoved: !isTimed }));
    const wasDirty = dirty.has(path) && !committedMs && !isIncluded;
    if (wasDirty && !isTimed && !(isGone && named.length > 0))
      return listed.has(path) ? asking(WAS_DIRTY) : undefined;

    const isSaved = (saves.get(join(folder, path)) ?? 0) > startMs;
    const isUnlogged = unlogged.some((period) => !isTimed || covers(period, timeMs));
    if (
      (isIncluded && !isUnlogged) ||
      named.some((write) => isFor(claim, write) && (!write.isOpen || fits(write)))
    ) {
      const suspicion =
        isSaved || named.some((write) => !isFor(claim, write))
          ? 'someone else has changed it too'
          : 'a command, a formatter or someone else has changed it';
      return { isOwn: true, suspicion: wasDirty ? WAS_DIRTY : suspicion };
    }

    const last = named.filter((write) => fits(write));
    const mayBeOwn = writes.some(
      (write) => write.mayWriteAny && isFor(claim, write) && fits(write, last.length > 0 ? 0 : MAX_LAG_MS),
    );
    if (!mayBeOwn && last.some((write) => neighbours.some((other) => isFor(other, write)))) return undefined;
    if (listed.has(path) || isUnlogged) return asking(wasDirty ? WAS_DIRTY : UNKNOWN_AUTHOR);
    if (claim.pausedMs && timeMs >= claim.pausedMs) return asking('changed after a pause');
    if (named.some(({ session }) => owners.includes(session)))
      return asking('changed while its session did not have the task');
    return mayBeOwn && !isSaved
      ? asking("perhaps written by a command of the task's owner")
      : { isOwn: false, reason: "not changed by the task's owner", needsAnswer: false };
  };

  return changedFiles(folder, { timeMs: startMs, commit: claim.head ?? claim.base.commit }).flatMap(
    (file) => {
      const [{ path, isUncommitted }, verdict] = [file, verdictOn(file)];
      if (!verdict) return [];
      if (isUncommitted) return { ...verdict, path, isUncommitted };
      // What is committed holds up no commit, but a person may still say that it is the task's.
      const { isOwn, reason, needsAnswer } = verdict;
      return isOwn || needsAnswer ? { path, isUncommitted, isOwn, reason } : [];
    },
  );
}

/** Those of `paths` that another session has edited, or the user has saved, since the task was marked done. */
export function changedByOthers(project: string, claim: Claim, paths: readonly string[]): string[] {
  const folder = resolveSymlinks(checkoutOf(project, claim));
  const [saves, logs] = [savesIn(project), writesSince(project, claim.sinceMs)];
  const writes = [...logs].flatMap(([session, each]) => (session === ownerOf(claim) ? [] : each));
  return paths.filter(
    (path) =>
      (saves.get(join(folder, path)) ?? 0) > claim.sinceMs ||
      writes.some((write) => names(write, folder, path)),
  );
}

/** Whether the call's session had that task at the time. */
function isFor({ periods }: Claim, { session, fromMs, toMs, isOpen }: Write): boolean {
  return periods.some(
    (period) => period.owner === session && (covers(period, toMs) || (!isOpen && covers(period, fromMs))),
  );
}
