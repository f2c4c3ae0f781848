import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from './folder';
import { TACKLE_FOLDER } from '../layout';
import { resolveSymlinks, projectRelative } from '../paths';
import { runGit } from './run';

const NO_COMMIT_YET = '(initial)';
const STATUS = ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '-uall'];
/** For scripts, and of the project less Tackle's own files. */
const LISTING = ['-z', '--no-renames', '--', '.', `:!${TACKLE_FOLDER}`];
/** How many fields stand before the path, by the kind of line. */
const FIELDS_BEFORE_PATH: Partial<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

export interface GitStatus {
  readonly head: string;
  /** Changed, deleted and untracked files, in submodules too, relative to the project. */
  readonly dirty: readonly string[];
}

/** Nothing, where the project is in no repository or git fails or is not done by `deadlineMs`. */
export function gitStatus(project: string, deadlineMs = Infinity): GitStatus | undefined {
  const real = resolveSymlinks(project);
  const root = repositoryRoot(real);
  const lines = root && git(project, STATUS, LISTING, deadlineMs);
  if (!lines) return undefined;
  const prefix = projectRelative(root, real);
  const dirty = lines.flatMap((line) => {
    const fields = line.split(' ');
    const skipped = FIELDS_BEFORE_PATH[line.charAt(0)];
    const path = fields
      .slice(skipped)
      .join(' ')
      .slice(prefix ? prefix.length + 1 : 0);
    // A folder is another repository or worktree that lies in this one.
    if (!skipped || path.endsWith('/')) return [];
    const isSubmodule = /^1 .. S/.test(line) && existsSync(join(project, path, '.git'));
    return isSubmodule
      ? (gitStatus(join(project, path), deadlineMs)?.dirty ?? []).map((each) => `${path}/${each}`)
      : path;
  });
  return {
    head: lines.find((line) => line.startsWith('# branch.oid '))?.split(' ')[2] ?? NO_COMMIT_YET,
    dirty,
  };
}

/** The files in the commits that were made on top of `head` since that time. A checkout or a pull brings older ones. */
export function committedSince(project: string, head: string, timeMs: number): string[] {
  const range = /^[\da-f]+$/.test(head) ? `${head}..HEAD` : 'HEAD';
  const since = `--since=@${Math.floor(timeMs / 1000)}`;
  return (
    git(project, ['log', '--format=', '--name-only', '--relative', '--no-show-signature', since, range]) ?? []
  );
}

/** The files that `git rm` or `git mv` has taken out of the index. */
export function stagedRemovals(project: string): string[] {
  return git(project, ['diff', '--cached', '--name-only', '--relative', '--diff-filter=D']) ?? [];
}

/** The last commit of `tip`'s own line from before that time. */
export function commitBefore(project: string, timeMs: number, tip = 'HEAD'): string | undefined {
  const before = `--before=@${Math.floor(timeMs / 1000)}`;
  return git(project, ['rev-list', '-1', '--first-parent', before, tip], [])?.[0]?.trim();
}

function git(
  cwd: string,
  command: readonly string[],
  listing = LISTING,
  deadlineMs = Infinity,
): string[] | undefined {
  const timeoutMs = deadlineMs < Infinity ? Math.max(1, Math.ceil(deadlineMs - Date.now()) + 1) : undefined;
  return runGit(cwd, [...command, ...listing], { timeoutMs })
    ?.toString()
    .split('\0')
    .filter(Boolean);
}
