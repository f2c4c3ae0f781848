// Which of a task's files go into its commit.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import type { FileStatus } from '../../../platform/git/status';
import { TASKS_FOLDER } from '../../../platform/layout';
import { ancestors } from '../../../platform/paths';
import { secretLines } from '../../../platform/secrets/lines';
import { decode } from '../../../platform/text-file';
import { secretsIn } from '../../context/audit/secrets';
import { holdsSecrets } from '../../context/files/kinds';
import type { Board } from '../../tasks/board';
import type { Claim, Doubt } from '../../tasks/claims';
import { settle } from '../../tasks/files/settle';
import type { Task } from '../../tasks/task';
import type { ActionContext } from '../action';
import { journalsIn } from '../journal';
import { isRemoval } from './repository';

const MAX_SCANNED_MEGABYTES = 20;

export interface CommitSelection {
  /** The task's work. Paths are relative to the project. */
  readonly files: readonly string[];
  readonly records: readonly string[];
  readonly leftOut: readonly Doubt[];
}

/** A task's file. Unless it has ended, it goes into the commit only if git does not have it yet. */
interface TaskRecord {
  readonly path: string;
  readonly hasEnded: boolean;
}

/** The task's own file, and those of its story and epic, unless another process is still checking them. */
export function recordsOf(project: string, task: Task, board: Board): TaskRecord[] {
  const unpassed = journalsIn(project).flatMap(({ events }) => events.map(({ id }) => id));
  return [task, ...board.ancestorsOf(task).filter(({ id }) => !unpassed.includes(id))].map((each) => ({
    path: `${TASKS_FOLDER}/${each.name}`,
    hasEnded: each === task || each.status === 'done',
  }));
}

/** The files have not been checked where the task was ended by an edit of its file, or is still in progress. */
export function settledClaim({ claims, task, unexplained }: ActionContext): Claim | undefined {
  const claim = claims.of(task);
  return task && claim && !claim.outcome?.digests
    ? settle(claims, task, claim, { unexplained }).claim
    : claim;
}

/** `prefix` leads from the top of the worktree, where the paths of `fromTop` start, to the project. */
export function choose(
  root: string,
  prefix: string,
  work: readonly string[],
  records: readonly TaskRecord[],
  fromTop: ReadonlyMap<string, FileStatus>,
): CommitSelection {
  const project = join(root, prefix);
  const status = new Map(
    [...fromTop].flatMap(([path, entry]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), entry] as const] : [],
    ),
  );
  const committedBlobs = new Set(Array.from(status.values(), ({ committedBlob }) => committedBlob));
  const leftOut = [] as Doubt[];

  const reasonAgainst = (path: string, entry: FileStatus): string | undefined => {
    const { staged, unstaged, stagedBlob } = entry;
    if (path.includes('\ufffd')) return 'named in bytes that are not UTF-8';
    // Committing the disk's version would lose the staged one, unless that is a file which was only moved.
    const isStagedApart =
      staged === 'D'
        ? !isRemoval(entry)
        : staged !== '.' && unstaged !== '.' && !committedBlobs.has(stagedBlob);
    if (isStagedApart) return 'staged in a different version from the one on disk';
    return isRemoval(entry) ? undefined : secretReason(project, path);
  };
  const isTaken = (path: string): boolean => {
    const entry = status.get(path);
    const isInSubmodule = ancestors(`/${path}`).some((folder) => status.get(folder.slice(1))?.isSubmodule);
    const reason = isInSubmodule ? 'in a submodule' : entry && reasonAgainst(path, entry);
    if (reason) leftOut.push({ path, reason });
    return entry !== undefined && !reason;
  };

  const isNew = (path: string): boolean =>
    status.get(path)?.unstaged === '?' || status.get(path)?.staged === 'A';
  const due = records.filter(({ path, hasEnded }) => hasEnded || isNew(path)).map(({ path }) => path);
  return { files: work.filter(isTaken), records: due.filter(isTaken), leftOut };
}

function secretReason(project: string, path: string): string | undefined {
  const stats = attempt(() => lstatSync(join(project, path)));
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_SCANNED_MEGABYTES * MEGABYTE)
    return `over ${MAX_SCANNED_MEGABYTES} MB, and not checked for secrets`;
  const { text } = decode(path, readFileSync(join(project, path)));
  const secrets = path.startsWith(`${TASKS_FOLDER}/`) ? secretLines(text) : secretsIn(path, text);
  if (secrets.length > 0) return 'secrets inside';
  return holdsSecrets(path) ? 'a kind of file that holds secrets' : undefined;
}
