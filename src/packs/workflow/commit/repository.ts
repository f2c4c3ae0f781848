import { existsSync, mkdtempSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Variables } from '../../../platform/environment';
import { attempt, Refusal } from '../../../platform/errors';
import { gitFolderOf } from '../../../platform/git/folder';
import { gitJob, SLOW_GIT_MS, type GitOptions } from '../../../platform/git/run';
import type { FileStatus } from '../../../platform/git/status';
import { execute, type Execution, type Job } from '../../../platform/processes/execute';

/** What each file in git's folder says is under way. */
const UNDER_WAY = {
  MERGE_HEAD: 'a merge',
  SQUASH_MSG: 'a merge',
  'rebase-merge': 'a rebase',
  'rebase-apply': 'a rebase',
  CHERRY_PICK_HEAD: 'a cherry-pick',
  REVERT_HEAD: 'a revert',
  sequencer: 'a cherry-pick or revert',
  BISECT_LOG: 'a bisection',
};

/** Whether committing it takes it out of git. A file may stay on disk, ignored from now on. */
export function isRemoval(entry: FileStatus | undefined): boolean {
  return entry?.unstaged === 'D' || (entry?.staged === 'D' && entry.unstaged !== '?');
}

export class GitFailure extends Refusal {
  constructor(
    message: string,
    readonly execution: Execution,
  ) {
    super(message);
  }
}

/** Git, run at the root of a working tree. All paths are relative to that. */
export class CommitRepository {
  constructor(
    readonly root: string,
    private readonly variables: Variables,
  ) {}

  job(args: readonly string[], options?: GitOptions): Job {
    const variables = { ...this.variables, ...options?.variables };
    return gitJob(this.root, args, { timeoutMs: SLOW_GIT_MS, ...options, variables });
  }

  /** The output of a command that must succeed. */
  async ask(args: readonly string[], options?: GitOptions): Promise<string> {
    const execution = await execute(this.job(args, options));
    const { exitCode, terminationReason, stdout, stderr } = execution;
    if (exitCode === 0) return stdout.replace(/\n$/, '');
    const cause = stderr.includes('index.lock') ? "found git's index locked by another program" : 'failed';
    const command = args.find((arg) => !arg.startsWith('-')) ?? '';
    throw new GitFailure(`\`git ${command}\` ${terminationReason ?? cause}.`, execution);
  }

  /** Nothing, before the first commit. */
  async head(): Promise<string | undefined> {
    return (await execute(this.job(['rev-parse', '--quiet', '--verify', 'HEAD']))).stdout.trim() || undefined;
  }

  /** Making a file is the only way to tell, under every sandbox. */
  isWritable(): boolean {
    const probe = attempt(() => mkdtempSync(join(gitFolderOf(this.root), 'tackle-')));
    if (probe) rmdirSync(probe);
    return probe !== undefined;
  }

  operation(): string | undefined {
    return Object.entries(UNDER_WAY).find(([name]) => existsSync(join(gitFolderOf(this.root), name)))?.[1];
  }
}
