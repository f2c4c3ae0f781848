// What stops a change to a user's file. The same for installs, fixes, authoring, tasks and the configuration.
import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt, Refusal } from './errors';
import { pathsOf, type FileChange, type TextChange } from './file-change';
import { ancestors, isInside, isLink, leavesProject, projectRelative, resolveSymlinks } from './paths';
import { encodeLike } from './text-file';

export interface ChangeScope {
  readonly project: string;
  /** Set where the user has agreed to writes outside the project, or chosen a place there. */
  readonly mayLeave?: boolean;
}

/** A file is no longer as it was read, so the same change may succeed when it is worked out anew. */
export class StaleFile extends Refusal {}

/** Throws a refusal if one of the changes would lose something, or write out of bounds. */
export function validateChanges({ project, mayLeave }: ChangeScope, changes: readonly FileChange[]): void {
  const [outside] = mayLeave ? [] : pathsOutside(project, changes);
  if (outside) {
    const where = isInside(project, outside) ? 'behind a link that leads out of' : 'not in';
    const name = projectRelative(project, outside);
    throw new Refusal(`${name} is ${where} the project, and Tackle writes nothing outside it.`);
  }
  for (const change of changes) {
    const { kind, path } = change;
    if (kind === 'edit' || kind === 'delete') {
      if (isStale(change))
        throw new StaleFile(`${refusalText(project, path, 'has changed in the meantime')} Try again.`);
      validateEncoding(project, change);
    } else if (kind !== 'make-executable') {
      const target = kind === 'move' ? change.to : path;
      if (existsSync(target) || isLink(target))
        throw new Refusal(refusalText(project, target, 'exists already'));
    }
    if (kind === 'move' && isLink(path))
      throw new Refusal(refusalText(project, path, 'is a link, which a move could break'));
    const readOnly = pathsOf(change).flatMap(touchedBy).find(isReadOnly);
    if (readOnly) throw new Refusal(refusalText(project, readOnly, 'is read-only'));
  }
}

/** Refuses a file whose bytes would not survive being decoded and written back. */
export function validateEncoding(project: string, { path, before, keepCopy }: TextChange): void {
  if (before && !keepCopy && !encodeLike(before, before.text).equals(before.bytes))
    throw new Refusal(`${refusalText(project, path, 'is not UTF-8')} Save it as UTF-8 first.`);
}

/** The paths that lie outside the project, or that a link leads out of it. The user must agree to these. */
export function pathsOutside(project: string, changes: readonly FileChange[]): string[] {
  return changes.flatMap((change) =>
    pathsOf(change).filter((path) =>
      [path, dirname(path)].some((each) => leavesProject(change.within ?? project, each)),
    ),
  );
}

export function describeLink(project: string, path: string): string {
  return `${projectRelative(project, path)} → ${resolveSymlinks(path)}`;
}

/** Root may write anything, as in most containers, so the mode counts too. */
export function isReadOnly(path: string): boolean {
  const isWritable = attempt(() => {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) !== 0;
  });
  return existsSync(path) && !isWritable;
}

/** An atomic write would go through a read-only file, and a read-only folder would stop a change half way. */
function touchedBy(path: string): string[] {
  const existing = ancestors(resolveSymlinks(path)).filter((each) => existsSync(each));
  return existing.slice(0, existsSync(path) ? 2 : 1);
}

function isStale({ path, before }: TextChange): boolean {
  return before ? !attempt(() => readFileSync(path).equals(before.bytes)) : existsSync(path);
}

function refusalText(project: string, path: string, problem: string): string {
  return `${projectRelative(project, path) || 'The project'} ${problem}, so nothing was written.`;
}
