// Keeps a checkout's claims in step with its tasks.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gitStatus } from '../../platform/git/status';
import { branchAt } from '../../platform/git/worktrees';
import { USER, ownerOf, type Actor, type Claim, type Claims, type Period } from './claims';
import type { Task } from './task';

/** Claims tasks that have just been started. Work that was only set aside goes on under its old claim. */
export function claimTasks(
  claims: Claims,
  tasks: readonly (readonly [was: Task, now: Task])[],
  actor?: Actor,
): void {
  if (tasks.length === 0) return;
  const [folder, timeMs] = [actor?.folder ?? claims.project, Date.now()];
  const { head, dirty = [] } = gitStatus(folder) ?? {};
  const branch = branchAt(folder);
  // What the owner changes from now on is no fix for a task that has failed.
  for (const claim of claims.all)
    if (actor && claim.status !== 'in_progress' && isOpen(claim) && ownerOf(claim) === actor.owner)
      claims.set({ ...claim, periods: closed(claim.periods) });
  for (const [was, { id, started, files }] of tasks) {
    const old = claims.of(was);
    const from = old?.status === 'done' ? undefined : old;
    const isKept = (path: string): boolean =>
      !dirty.includes(path) && (was.status === 'done' || existsSync(join(folder, path)));
    claims.set({
      base: old?.base ?? { timeMs, commit: head },
      head,
      dirty,
      earlier: files.filter(isKept),
      ...from,
      id,
      started,
      status: 'in_progress',
      sinceMs: timeMs,
      periods: [...closed(from?.periods ?? []), periodOf(claims, actor)],
      branch,
      folder: actor?.folder,
      outcome: undefined,
    });
  }
}

/** The claim under which `actor` ends a task, which they may not have started, or not here. */
export function claimToEnd(claims: Claims, task: Task, actor: Actor): Claim {
  const [here, holder] = [claims.of(task), claims.holderOf(task)];
  const { id, started, files } = task;
  const [timeMs, folder] = [Date.now(), actor.folder ?? claims.project];
  const moved = { folder: actor.folder, branch: branchAt(folder), dirty: [] };
  const found = here ?? (holder?.place && holder.owner === actor.owner ? holder.claim : undefined);
  if (!found) {
    const periods = [{ fromMs: timeMs, toMs: timeMs }, periodOf(claims, actor)];
    const base = { timeMs: Date.parse(started ?? '') || timeMs };
    return { id, started, status: 'in_progress', sinceMs: timeMs, periods, base, earlier: files, ...moved };
  }
  const hasMoved = !here || (actor.folder && actor.folder !== here.folder);
  const claim = { ...found, started, ...(hasMoved && moved) };
  const [last, owner] = [claim.periods.at(-1), ownerOf(claim)];
  if (!owner)
    return { ...claim, periods: [...claim.periods.slice(0, -1), { ...periodOf(claims, actor), ...last }] };
  // A person may finish an agent's task for it.
  if (owner === actor.owner || actor.owner === USER) return claim;
  return { ...claim, periods: [...closed(claim.periods), periodOf(claims, actor)] };
}

/** After a failure the period stays open, since what its owner changes next is the fix. */
export function moveClaim(claim: Claim, { status }: Task, hasFailed: boolean): Claim {
  const last = claim.periods.slice(-1).map((period) => ({ ...period, toMs: undefined }));
  return {
    ...claim,
    status,
    sinceMs: Date.now(),
    periods: hasFailed ? [...claim.periods.slice(0, -1), ...last] : closed(claim.periods),
    pausedMs: claim.pausedMs ?? (status === 'done' ? undefined : Date.now()),
  };
}

function periodOf(claims: Claims, actor: Actor | undefined): Period {
  return {
    owner: actor?.owner,
    isWatched: actor && claims.isRunning(actor.owner),
    fromMs: Date.now(),
  };
}

function isOpen({ periods }: Claim): boolean {
  return periods.at(-1)?.toMs === undefined;
}

function closed(periods: readonly Period[]): Period[] {
  return periods.map((period) => ({ ...period, toMs: period.toMs ?? Date.now() }));
}
