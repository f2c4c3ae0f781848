import { constants, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { attempt, Refusal } from '../../platform/errors';
import { ancestors, resolveSymlinks, isInside, leavesProject, projectRelative } from '../../platform/paths';
import { refuseReadOnly } from '../../platform/read-only';
import { statePath, writeStateFile } from '../../platform/state-folder';
import { encodeLike, type TextFile } from '../../platform/text-file';
import { writeAtomically } from '../../platform/write';
import type { SetupContext } from './context';
import type { Change, Plan } from './plan';
import { placeRuntime } from './runtime';

/** The writes that a link would take out of the project, in words. The user must agree to these. */
export function writesOutside({ project }: SetupContext, { changes }: Plan): string[] {
  return changes
    .filter(({ path, within = project }) => leavesProject(within, path))
    .map(({ path }) => `${projectRelative(project, path)} → ${resolveSymlinks(path)}`);
}

/** Carries a plan out, and returns the paths of the copies that it kept. */
export function applyPlan(context: SetupContext, plan: Plan, { followLinks = false } = {}): string[] {
  const { project } = context;
  const outside = writesOutside(context, plan);
  if (outside.length > 0 && !followLinks)
    throw new Refusal(`A link leads out of the project: ${outside.join(', ')}.`);
  const stale = plan.changes.find(isStale);
  if (stale)
    throw new Refusal(
      `${projectRelative(project, stale.path)} has changed in the meantime, so nothing was written. Try again.`,
    );
  for (const { path } of plan.changes) refuseReadOnly(project, path);

  if (plan.placesRuntime) placeRuntime(context);
  const copies = plan.changes.flatMap(({ before, keepCopy }) =>
    before && keepCopy ? keep(project, before) : [],
  );
  for (const { path, before, after, isExecutable } of plan.changes) {
    if (after === undefined) remove(project, path);
    else writeAtomically(path, encodeLike(before, after), isExecutable ? 0o755 : undefined);
  }
  return copies;
}

function isStale({ path, before }: Change): boolean {
  const now = attempt(() => readFileSync(path));
  return before && now ? !before.bytes.equals(now) : Boolean(before ?? now);
}

function keep(project: string, { path, bytes }: TextFile): string {
  const time = new Date().toISOString().replace(/[:.]/g, '-');
  const copy = statePath(project, 'replaced', `${time}-${basename(path)}`);
  writeStateFile(project, copy, bytes, constants.O_EXCL);
  return copy;
}

/** Removes a file, and the folders that held nothing else. */
function remove(project: string, path: string): void {
  rmSync(path);
  for (const folder of ancestors(dirname(path))) {
    if (folder !== project && isInside(project, folder)) attempt(() => rmdirSync(folder));
  }
}
