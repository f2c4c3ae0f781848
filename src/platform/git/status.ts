import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../errors';
import { TACKLE_FOLDER } from '../layout';
import { resolveSymlinks, projectRelative } from '../paths';
import { repositoryRoot } from './folder';
import { gitText, runGit, SLOW_GIT_MS, splitNul } from './run';

const NO_COMMIT_YET = '(initial)';
export const STATUS = 'status --porcelain=v2 -z --branch --no-ahead-behind -uall --no-renames'.split(' ');
const EXCLUDE_TACKLE_FOLDER = ['--', '.', `:!${TACKLE_FOLDER}`];
const NAMES = ['--name-only', '-z', '--relative', '--no-renames', ...EXCLUDE_TACKLE_FOLDER];
/** How many fields stand before the path, by the kind of line. */
const FIELDS_BEFORE_PATH: Partial<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

/** A path that differs between the last commit, the index and the disk. */
export interface FileStatus {
  /** Git's letters for the index and the disk, with `.` for no change and `?` for an untracked file. */
  readonly staged: string;
  readonly unstaged: string;
  readonly isConflicted?: boolean;
  readonly isSubmodule?: boolean;
  readonly committedBlob?: string;
  readonly stagedBlob?: string;
}

export interface GitStatus {
  readonly head: string;
  /** Changed, deleted and untracked files, in submodules too, relative to the project. */
  readonly dirty: readonly string[];
}

/** Reads what `STATUS` prints. Its paths are relative to the top of the worktree. */
export function parseStatus(output: Buffer | string): { head: string; files: Map<string, FileStatus> } {
  const lines = splitNul(output);
  const files = new Map<string, FileStatus>();
  for (const fields of lines.map((line) => line.split(' '))) {
    const [kind = '', [staged = '.', unstaged = '.'] = '', submodule, , , , committedBlob, stagedBlob] =
      fields;
    const skipped = FIELDS_BEFORE_PATH[kind];
    if (!skipped) continue;
    const path = fields.slice(skipped).join(' ');
    const [isConflicted, isSubmodule] = [kind === 'u', submodule?.startsWith('S')];
    // A file that is staged as deleted, and is still there, is listed twice.
    if (kind === '?') files.set(path, { staged: '.', ...files.get(path), unstaged: '?' });
    else files.set(path, { staged, unstaged, isConflicted, isSubmodule, committedBlob, stagedBlob });
  }
  return {
    head: lines.find((line) => line.startsWith('# branch.oid '))?.split(' ')[2] ?? NO_COMMIT_YET,
    files,
  };
}

/** Nothing, where the project is in no repository or git fails or is not done by `deadlineMs`. */
export function gitStatus(project: string, deadlineMs = Infinity): GitStatus | undefined {
  const real = resolveSymlinks(project);
  const root = repositoryRoot(real);
  const timeoutMs = deadlineMs < Infinity ? Math.max(1, Math.ceil(deadlineMs - Date.now()) + 1) : undefined;
  const output = root && runGit(project, [...STATUS, ...EXCLUDE_TACKLE_FOLDER], { timeoutMs });
  if (!output) return undefined;
  const { head, files } = parseStatus(output);
  const prefix = projectRelative(root, real);
  const dirty = [...files].flatMap(([fromTop, { isSubmodule, isConflicted }]) => {
    const path = fromTop.slice(prefix ? prefix.length + 1 : 0);
    // A folder is another repository or worktree that lies in this one.
    if (path.endsWith('/')) return [];
    return isSubmodule && !isConflicted && existsSync(join(project, path, '.git'))
      ? (gitStatus(join(project, path), deadlineMs)?.dirty ?? []).map((each) => `${path}/${each}`)
      : path;
  });
  return { head, dirty };
}

/** When each file was last committed on top of `head` since that time. A checkout or a pull brings older commits. */
export function committedSince(
  project: string,
  head: string | undefined,
  timeMs: number,
): Map<string, number> {
  const range = head && /^[\da-f]+$/.test(head) ? `${head}..HEAD` : 'HEAD';
  const since = `--since=@${Math.floor(timeMs / 1000)}`;
  // No path starts with a slash.
  const log = runGit(project, [
    'log',
    '--reverse',
    '--format=/%ct',
    '--no-show-signature',
    since,
    range,
    ...NAMES,
  ]);
  const times = new Map<string, number>();
  let committedMs = 0;
  for (const entry of splitNul(log ?? '')) {
    if (entry.startsWith('/')) committedMs = 1000 * Number(entry.slice(1));
    else times.set(entry.replace(/^\n/, ''), committedMs);
  }
  return times;
}

/** The files that differ between a commit and HEAD. */
export function changedSince(project: string, commit: string): string[] {
  const names = runGit(project, ['diff-tree', '-r', commit, 'HEAD', ...NAMES], { timeoutMs: SLOW_GIT_MS });
  if (!names) throw new Refusal("Git could not read this repository's objects.");
  return splitNul(names);
}

/** The files that `git rm` or `git mv` has taken out of the index. */
export function stagedRemovals(project: string): string[] {
  return splitNul(runGit(project, ['diff', '--cached', '--diff-filter=D', ...NAMES]) ?? '');
}

/** The last commit of `tip`'s own line from before that time. */
export function commitBefore(project: string, timeMs: number, tip = 'HEAD'): string | undefined {
  const before = `--before=@${Math.floor(timeMs / 1000)}`;
  return gitText(project, ['rev-list', '-1', '--first-parent', before, tip]) || undefined;
}
