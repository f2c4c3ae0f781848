// A commit holds the task's files as they were when it was marked done, or as an action has rewritten them since.
import { join } from 'node:path';
import type { Claim } from '../../tasks/claims';
import { changedByOthers } from '../../tasks/files/attribute';
import { digestOf } from '../../tasks/files/digest';
import { listed } from '../../tasks/session/wording';
import type { Action, ActionContext, ActionOutcome } from '../action';

/** The task's files that nobody has vouched for as they are now. */
export function changedSinceDone({ checkout, rewrites }: ActionContext, claim: Claim | undefined): string[] {
  return (claim?.outcome?.digests ?? []).flatMap(([path, digest]) =>
    digestOf(join(checkout, path)) === (rewrites.get(path) ?? digest) ? [] : path,
  );
}

/** Runs a command that may be a formatter. What changes meanwhile is its work, unless someone else is known to have written it. */
export async function withRewrites(context: ActionContext, action: Action): Promise<ActionOutcome> {
  const { project, checkout, claims, task, rewrites } = context;
  const claim = claims.of(task);
  const earlier = changedSinceDone(context, claim);
  const outcome = await action(context);
  const changed = changedSinceDone(context, claim).filter((path) => !earlier.includes(path));
  const others = claim && changed.length > 0 ? changedByOthers(project, claim, changed) : [];
  const own = changed.filter((path) => !others.includes(path));
  if (own.length === 0) return outcome;
  for (const path of own) rewrites.set(path, digestOf(join(checkout, path)));
  return { ...outcome, message: `${outcome.message ?? ''} It rewrote ${listed(own)}.`, isRoutine: false };
}
