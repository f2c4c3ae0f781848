// Every git command that Tackle runs goes through here.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { currentEnvironment, type Variables } from '../environment';
import type { Job } from '../processes/execute';
import { betweenPipes } from '../processes/sandbox';
import { repositoryRoot } from './folder';

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;
/** For commands whose time grows with the repository. */
export const SLOW_GIT_MS = 60_000;

export interface GitOptions {
  readonly variables?: Variables;
  readonly stdin?: string;
  readonly timeoutMs?: number;
  /** The user's hooks and signing program inherit git's variables, and may need the network. */
  readonly runsHooks?: boolean;
}

/** A git command, for `execute`. It starts no file monitor that the repository names. */
export function gitJob(
  folder: string,
  args: readonly string[],
  { variables = currentEnvironment().variables, stdin, timeoutMs = 5000, runsHooks }: GitOptions = {},
): Job & { readonly args: readonly string[] } {
  // A lock would trip the user's own git, and a partial clone would fetch with a program of its own choosing.
  const passive = runsHooks ? {} : { GIT_OPTIONAL_LOCKS: '0', GIT_ALLOW_PROTOCOL: '' };
  return {
    program: 'git',
    args: ['-c', 'core.fsmonitor=false', ...args],
    folder,
    variables: { ...forSubfolder(variables, folder), ...passive },
    stdin,
    timeoutMs,
    keeps: 'all',
  };
}

/** What a git command prints. Nothing, if it fails. */
export function runGit(folder: string, command: readonly string[], options?: GitOptions): Buffer | undefined {
  const { program, args, variables, stdin = '', timeoutMs } = gitJob(folder, command, options);
  const piped = stdin ? betweenPipes([program, ...args], stdin) : undefined;
  const { status, stdout } = spawnSync(piped ? 'bash' : program, piped ?? args, {
    cwd: folder,
    env: variables,
    input: stdin,
    timeout: timeoutMs,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

/** Like `runGit`, as trimmed text. */
export function gitText(
  folder: string,
  command: readonly string[],
  options?: GitOptions,
): string | undefined {
  return runGit(folder, command, options)?.toString().trim();
}

/** The entries that `git ls-files` prints. Nothing, where the folder is in no repository or git fails. */
export function lsFiles(
  folder: string,
  args: readonly string[],
  variables?: Variables,
): string[] | undefined {
  const command = ['--literal-pathspecs', 'ls-files', '-z', ...args];
  const output = repositoryRoot(folder) && runGit(folder, command, { variables, timeoutMs: SLOW_GIT_MS });
  return output ? splitNul(output) : undefined;
}

/** The entries of what git prints with `-z`. */
export function splitNul(output: Buffer | string): string[] {
  return output.toString().split('\0').filter(Boolean);
}

/** Paths as git reads them with `-z --stdin`. */
export function joinNul(paths: readonly string[]): string {
  return paths.map((path) => `${path}\0`).join('');
}

/** What git sets for its hooks holds at the top of the worktree, and would make a subfolder pass for that. */
export function forSubfolder(variables: Variables, folder: string): Variables {
  const index = variables.GIT_INDEX_FILE;
  const GIT_INDEX_FILE = index ? resolve(repositoryRoot(folder) ?? folder, index) : undefined;
  return {
    ...variables,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_PREFIX: undefined,
    GIT_INDEX_FILE,
  };
}
