// Commits some files through an index of its own. The user's is not touched unless the commit is made.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Variables } from '../../../platform/environment';
import { gitFolderOf } from '../../../platform/git/folder';
import { joinNul, splitNul } from '../../../platform/git/run';
import type { FileStatus } from '../../../platform/git/status';
import { GIT_HOOK_REFUSES } from '../../../platform/layout';
import { execute, type Execution } from '../../../platform/processes/execute';
import type { PendingCommit } from '../journal';
import { CommitRepository, isRemoval } from './repository';

const TRIES_AGAINST_LOCK = 20;
const RETRY_MS = 250;
const REMOVE = 'update-index --force-remove -z --stdin'.split(' ');
const STAGE = 'update-index --add --remove --replace -z --stdin'.split(' ');
const COMMIT = 'commit --quiet --cleanup=whitespace --file=-'.split(' ');
const LIST = 'diff-tree -r -z --root --no-renames --no-commit-id --name-only'.split(' ');
const STAGED = 'diff-index --cached -z --no-renames --name-only'.split(' ');
const RESET = '--literal-pathspecs reset --quiet --pathspec-from-file=- --pathspec-file-nul HEAD'.split(' ');

export interface Commit {
  readonly paths: readonly string[];
  readonly message: string;
  /** As it was before the commit. */
  readonly status: ReadonlyMap<string, FileStatus>;
  /** Tackle's pre-commit script, where git will not start it. */
  readonly ownScript?: string;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  /** Throws, if the files on disk are no longer those to commit. */
  readonly onStaged: () => void;
  /** Hears that git is about to commit on top of `parent`. */
  readonly onStart: (parent?: string) => void;
}

export interface CommitResult {
  /** Unset, if git has refused. */
  readonly id?: string;
  readonly execution: Execution;
  /** Set where the user's index stayed locked, and so still holds the files as they were before. */
  readonly isIndexBehind?: boolean;
}

/** `git commit` itself does the work, so the user's hooks and signing apply. */
export async function makeCommit(repository: CommitRepository, commit: Commit): Promise<CommitResult> {
  const { paths, message, status, ownScript, timeoutMs, signal } = commit;
  const isRemoved = (path: string): boolean => isRemoval(status.get(path));
  const index = join(gitFolderOf(repository.root), `tackle-index-${process.pid}`);
  const variables = { GIT_INDEX_FILE: index };
  const parent = await repository.head();
  try {
    // Made from the user's index, it knows which files are unchanged or outside a sparse checkout.
    const start = parent ? ['--reset', parent] : ['--empty'];
    await withRetries(() => repository.ask(['read-tree', `--index-output=${index}`, ...start]));
    // By name, since the disk may answer for a path that is gone: through a link, or in another letter case.
    await repository.ask(REMOVE, { variables, stdin: joinNul(paths.filter(isRemoved)) });
    await repository.ask(STAGE, { variables, stdin: joinNul(paths.filter((path) => !isRemoved(path))) });
    commit.onStaged();
    const git = repository.job(COMMIT, { variables, timeoutMs, runsHooks: true });
    const job = { ...git, keeps: 'end', isMarked: true } as const;
    const check = ownScript
      ? await execute({ ...job, program: 'node', args: [ownScript] }, signal)
      : undefined;
    if (check && (check.exitCode === GIT_HOOK_REFUSES || check.terminationReason))
      return { execution: check };
    // This index would undo a commit that someone has made meanwhile. From here on, git itself watches for one.
    if ((await repository.head()) !== parent) return await makeCommit(repository, commit);
    commit.onStart(parent);
    const execution = await execute({ ...job, stdin: message }, signal);
    const id = await repository.head();
    // A hook that runs after the commit may be the one that was cut short.
    if (!id || id === parent || (execution.exitCode !== 0 && !execution.terminationReason))
      return { execution };
    return await catchUp(repository, id, commit).then(
      () => ({ id, execution }),
      () => ({ id, execution, isIndexBehind: true }),
    );
  } finally {
    for (const file of [index, `${index}.lock`]) rmSync(file, { force: true });
  }
}

/** Without this, the user's index would hold the commit's reverse. A git hook may have added files of its own. */
async function catchUp(repository: CommitRepository, id: string, { paths, status }: Commit): Promise<void> {
  const committed = splitNul(await repository.ask([...LIST, id]));
  const unstaged = committed.filter((path) => (status.get(path)?.staged ?? '.') === '.');
  await withRetries(() => repository.ask(RESET, { stdin: joinNul([...new Set([...paths, ...unstaged])]) }));
}

/** `catchUp`, for a process that was killed before it. What the user has staged since stays. */
export async function mendIndex(
  { root, parent, task }: PendingCommit,
  variables: Variables,
): Promise<'no commit' | 'in step' | 'mended' | 'locked'> {
  const repository = new CommitRepository(root, variables);
  const range = parent ? `${parent}..HEAD` : 'HEAD';
  const log = await repository
    .ask(['log', '--format=%H', '-F', `--grep=Task: ${task}`, range, '--'])
    .catch(() => '');
  const id = log.split('\n').at(-1);
  if (!id) return 'no commit';
  const stagedAgainst = async (commit: string): Promise<Set<string>> =>
    new Set(splitNul(await repository.ask([...STAGED, commit, '--'])));
  try {
    const [differing, touched] = [
      await stagedAgainst('HEAD'),
      parent ? await stagedAgainst(parent) : undefined,
    ];
    const behind = splitNul(await repository.ask([...LIST, id])).filter(
      (path) => differing.has(path) && !touched?.has(path),
    );
    if (behind.length === 0) return 'in step';
    await repository.ask(RESET, { stdin: joinNul(behind) });
    return 'mended';
  } catch {
    return 'locked';
  }
}

/** Editors and prompts lock the index for a moment all the time. */
function withRetries(work: () => Promise<unknown>, tries = TRIES_AGAINST_LOCK): Promise<unknown> {
  return work().catch(async (error: unknown) => {
    if (tries === 1) throw error;
    await sleep(RETRY_MS);
    return withRetries(work, tries - 1);
  });
}
