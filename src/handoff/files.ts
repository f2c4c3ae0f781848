import { existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attempt } from '../base/errors';
import { ancestors, destination, isInside, projectRelative } from '../base/paths';
import { gitStatus } from '../changes/git';
import type { Envelope } from '../hosts/envelope';

/** Those that the agent has `edited`, and those written since: the transcript does not say which a command wrote. */
export function filesTouched(
  { projectPath, payload }: Envelope,
  edited: readonly string[],
  since: string,
): string[] {
  const project = destination(projectPath);
  // The agent may have gone into a worktree that lies in the project.
  const worktrees = ancestors(destination(payload.cwd)).filter(
    (folder) => isInside(project, folder) && existsSync(join(folder, '.git')),
  );
  const written = [...new Set([...worktrees, project])]
    .flatMap((folder) => (gitStatus(folder)?.dirty ?? []).map((path) => join(folder, path)))
    .filter((path) => (attempt(() => lstatSync(path).mtimeMs) ?? 0) >= Date.parse(since));
  const paths = [...edited.map((path) => destination(resolve(project, path))), ...written];
  return [...new Set(paths)]
    .filter((path) => isInside(project, path))
    .map((path) => projectRelative(project, path));
}
