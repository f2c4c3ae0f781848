import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TACKLE_FOLDER } from '../base/layout';
import { ancestors, destination, projectRelative } from '../base/paths';

const NO_COMMIT_YET = '(initial)';
/** The project, less Tackle's own files. */
const PATHS = ['--', '.', `:!${TACKLE_FOLDER}`];
const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** How many fields stand before the path, by the kind of line. */
const FIELDS_BEFORE_PATH: Partial<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

export interface GitStatus {
  readonly head: string;
  /** Changed, deleted and untracked files, relative to the project. */
  readonly dirty: readonly string[];
}

/** Nothing, where the project is in no repository. */
export function gitStatus(project: string): GitStatus | undefined {
  const real = destination(project);
  const root = ancestors(real).find((folder) => existsSync(join(folder, '.git')));
  const lines =
    root &&
    git(
      project,
      'status',
      '--porcelain=v2',
      '--branch',
      '--no-ahead-behind',
      '--no-renames',
      '-uall',
      '-z',
      ...PATHS,
    );
  if (!lines) return undefined;
  const prefix = projectRelative(root, real);
  return {
    head: lines.find((line) => line.startsWith('# branch.oid '))?.split(' ')[2] ?? NO_COMMIT_YET,
    dirty: lines.flatMap((line) => {
      const fields = FIELDS_BEFORE_PATH[line.charAt(0)];
      return fields
        ? line
            .split(' ')
            .slice(fields)
            .join(' ')
            .slice(prefix ? prefix.length + 1 : 0)
        : [];
    }),
  };
}

/** The files that commits have changed since `head`. */
export function committedSince(project: string, head: string): string[] {
  if (head === NO_COMMIT_YET) return git(project, 'ls-files', '-z', ...PATHS) ?? [];
  return (
    git(
      project,
      'diff',
      '--name-only',
      '--no-renames',
      '--relative',
      '-z',
      '--end-of-options',
      head,
      'HEAD',
      ...PATHS,
    ) ?? []
  );
}

/** It takes no lock that would trip the user's own git, and starts no monitor that the repository names. */
function git(cwd: string, ...args: string[]): string[] | undefined {
  const options = {
    cwd,
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  } as const;
  const { status, stdout } = spawnSync(
    'git',
    ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args],
    options,
  );
  return status === 0 ? stdout.split('\0').filter(Boolean) : undefined;
}
