import { existsSync, mkdtempSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Variables } from '../../../platform/environment';
import { attempt, Refusal } from '../../../platform/errors';
import { execute, type Execution, type Job } from '../../../platform/processes/execute';

const TIMEOUT_MS = 60_000;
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

/** Whether committing it takes it out of git. A file may stay on disk, ignored from now on. */
export function isRemoval(entry: FileStatus | undefined): boolean {
  return entry?.unstaged === 'D' || (entry?.staged === 'D' && entry.unstaged !== '?');
}

/** Paths as git reads them with `-z --stdin`. */
export function listOf(paths: readonly string[]): string {
  return paths.map((path) => `${path}\0`).join('');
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

  run(
    args: readonly string[],
    { variables, ...job }: Partial<Job> = {},
    signal?: AbortSignal,
  ): Promise<Execution> {
    const own = {
      ...this.variables,
      GIT_DIR: undefined,
      GIT_WORK_TREE: undefined,
      GIT_INDEX_FILE: undefined,
    };
    const usual = { program: 'git', args, folder: this.root, timeoutMs: TIMEOUT_MS, keeps: 'all' } as const;
    return execute({ ...usual, ...job, variables: { ...own, ...variables } }, signal);
  }

  /** The output of a command that must succeed. */
  async ask(args: readonly string[], job?: Partial<Job>): Promise<string> {
    const execution = await this.run(args, job);
    const { exitCode, terminationReason, stdout, stderr } = execution;
    if (exitCode === 0) return stdout.replace(/\n$/, '');
    const cause = stderr.includes('index.lock') ? "found git's index locked by another program" : 'failed';
    const command = args.find((arg) => !arg.startsWith('-')) ?? '';
    throw new GitFailure(`\`git ${command}\` ${terminationReason ?? cause}.`, execution);
  }

  /** Nothing, before the first commit. */
  async head(): Promise<string | undefined> {
    return (await this.run(['rev-parse', '--quiet', '--verify', 'HEAD'])).stdout.trim() || undefined;
  }

  folder(): Promise<string> {
    return this.ask(['rev-parse', '--absolute-git-dir']);
  }

  /** Making a file is the only way to tell, under every sandbox. */
  async isWritable(): Promise<boolean> {
    const folder = await this.folder();
    const probe = attempt(() => mkdtempSync(join(folder, 'tackle-')));
    if (probe) rmdirSync(probe);
    return probe !== undefined;
  }

  async operation(): Promise<string | undefined> {
    const folder = await this.folder();
    return Object.entries(UNDER_WAY).find(([name]) => existsSync(join(folder, name)))?.[1];
  }

  async status(): Promise<Map<string, FileStatus>> {
    const listing = await this.ask([
      '--no-optional-locks',
      'status',
      '--porcelain=v2',
      '-z',
      '-uall',
      '--no-renames',
    ]);
    const entries = new Map<string, FileStatus>();
    for (const line of listing.split('\0').filter((each) => /^[1u?] /.test(each))) {
      const fields = line.split(' ');
      const [kind, [staged = '.', unstaged = '.'] = '', submodule, , , , committedBlob, stagedBlob] = fields;
      const path = fields.slice(kind === '?' ? 1 : kind === 'u' ? 10 : 8).join(' ');
      // A file that is staged as deleted, and is still there, is listed twice.
      if (kind === '?') entries.set(path, { staged: '.', ...entries.get(path), unstaged: '?' });
      else
        entries.set(path, {
          staged,
          unstaged,
          isConflicted: kind === 'u',
          isSubmodule: submodule?.startsWith('S'),
          committedBlob,
          stagedBlob,
        });
    }
    return entries;
  }
}
