// Which of the changed files are a task's: those that its owner changed, and nobody else.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { changedFiles, type ChangedFile } from '../../../platform/git/changes';
import { otherCheckouts } from '../../../platform/git/worktrees';
import { resolveSymlinks } from '../../../platform/paths';
import { covers, ownerOf, type Claim, type Claims } from '../claims';
import type { Task } from '../task';
import { FileHistory, names, type Evidence, type Verdict } from './verdict';
import { savesIn, writesSince, type Write } from './writes';

export type FileVerdict = Verdict & Pick<ChangedFile, 'path' | 'isUncommitted'>;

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
  const evidence: Evidence = {
    claim,
    folder,
    startMs,
    dirty: new Set(claim.dirty),
    listed: new Set(task.files),
    answers: new Map(claim.answers?.map(([path, isIncluded, timeMs]) => [path, { isIncluded, timeMs }])),
    saves: savesIn(project),
    unlogged: claim.periods.filter(({ owner = '' }) => !logs.some((log) => log.has(owner))),
    writes: logs
      .flatMap((log) => [...log.values()].flat())
      .map((write) => ({ ...write, tasks: tasksOf(write, claims, claim) })),
  };
  return changedFiles(folder, { timeMs: startMs, commit: claim.head ?? claim.base.commit }).flatMap(
    (file) => {
      const [{ path, isUncommitted }, verdict] = [file, new FileHistory(file, evidence).verdict()];
      if (!verdict) return [];
      if (isUncommitted) return { ...verdict, path, isUncommitted };
      // What is committed holds up no commit, but a person may still say that it is the task's.
      const { isOwn, reason, needsAnswer } = verdict;
      return isOwn || needsAnswer ? { path, isUncommitted, isOwn, reason: isOwn ? undefined : reason } : [];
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

/** The ids of the tasks that the session had in this folder as the call ended. */
function tasksOf({ session, fromMs, toMs, isOpen }: Write, claims: Claims, claim: Claim): string[] {
  return [claim, ...claims.all.filter(({ id, folder }) => id !== claim.id && folder === claim.folder)]
    .filter(({ periods }) =>
      periods.some(
        (period) => period.owner === session && (covers(period, toMs) || (!isOpen && covers(period, fromMs))),
      ),
    )
    .map(({ id }) => id);
}
