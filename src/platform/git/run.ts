import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import type { Variables } from '../environment';
import { repositoryRoot } from './folder';
import { betweenPipes } from '../processes/sandbox';

const MAX_OUTPUT_BYTES = 512 * 1024 * 1024;
/** It takes no lock that would trip the user's own git, and starts no monitor that the repository names. */
const QUIET = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];

interface Options {
  readonly variables?: Variables;
  readonly input?: string;
  readonly timeoutMs?: number;
}

/** What a git command prints. Nothing, if it fails. */
export function runGit(
  cwd: string,
  args: readonly string[],
  { variables = process.env, input = '', timeoutMs = 5000 }: Options = {},
): Buffer | undefined {
  const piped = input ? betweenPipes(['git', ...QUIET, ...args], input) : undefined;
  const { status, stdout } = spawnSync(piped ? 'bash' : 'git', piped ?? [...QUIET, ...args], {
    cwd,
    // A partial clone would fetch what it lacks, with a program of its own choosing.
    env: { ...forSubfolder(variables, cwd), GIT_ALLOW_PROTOCOL: '' },
    input,
    timeout: timeoutMs,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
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
