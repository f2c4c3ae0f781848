import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { attempt, Refusal } from './errors';
import { ancestors, resolveSymlinks, projectRelative } from './paths';

/** An atomic write would go through a read-only file, and a read-only folder would stop a change half way. */
export function refuseReadOnly(project: string, path: string): void {
  const existing = ancestors(resolveSymlinks(path)).filter((each) => existsSync(each));
  const locked = existing.slice(0, existsSync(path) ? 2 : 1).find(isReadOnly);
  if (locked)
    throw new Refusal(
      `${projectRelative(project, locked) || 'The project'} is read-only, so nothing was written.`,
    );
}

/** Root may write anything, as in most containers, so the mode counts too. */
export function isReadOnly(path: string): boolean {
  const isWritable = attempt(() => {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) !== 0;
  });
  return existsSync(path) && !isWritable;
}
