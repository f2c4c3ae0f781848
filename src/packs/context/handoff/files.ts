import { existsSync, lstatSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Envelope } from '../../../hosts/envelope';
import { attempt } from '../../../platform/errors';
import { gitStatus } from '../../../platform/git/status';
import { ancestors, resolveSymlinks, isInside, projectRelative } from '../../../platform/paths';

/** The uncommitted files that were written in that time: the transcript does not say which a command wrote. */
export function filesWritten(
  { projectPath, payload }: Envelope,
  { fromMs, toMs, deadlineMs }: { fromMs: number; toMs: number; deadlineMs: number },
): string[] {
  const project = resolveSymlinks(projectPath);
  // The agent may have gone into a worktree that lies in the project.
  const worktrees = ancestors(resolveSymlinks(payload.cwd)).filter(
    (folder) => isInside(project, folder) && existsSync(join(folder, '.git')),
  );
  return [...new Set([...worktrees, project])]
    .flatMap((folder) => (gitStatus(folder, deadlineMs)?.dirty ?? []).map((path) => join(folder, path)))
    .filter((path) => {
      const timeMs = attempt(() => lstatSync(path).mtimeMs) ?? 0;
      return timeMs >= fromMs && timeMs <= toMs;
    });
}

/** Those of the paths that are in the project, each once and relative to it. */
export function filesTouched(projectPath: string, paths: readonly string[]): string[] {
  const project = resolveSymlinks(projectPath);
  return [...new Set(paths.map((path) => resolveSymlinks(resolve(project, path))))]
    .filter((path) => isInside(project, path))
    .map((path) => projectRelative(project, path));
}
