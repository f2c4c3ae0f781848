// Which of a task's files go into its commit.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileStatus } from '../../../platform/git/status';
import { MEGABYTE } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { TASKS_FOLDER } from '../../../platform/layout';
import { ancestors } from '../../../platform/paths';
import { secretLines } from '../../../platform/secrets/lines';
import { decode } from '../../../platform/text-file';
import { secretsIn } from '../../context/audit/secrets';
import { holdsSecrets } from '../../context/files/kinds';
import type { Board } from '../../tasks/board';
import { foreignAmong, baselineOf } from '../../tasks/baseline';
import type { Task } from '../../tasks/task';
import { isRemoval } from './repository';

const MAX_SCANNED_MEGABYTES = 20;

export interface CommitSelection {
  /** The task's work. Paths are relative to the project. */
  readonly files: readonly string[];
  /** The task's own file, and those of the story and epic that it ends, so that other clones see them done. */
  readonly records: readonly string[];
  /** The files that stay as they are, by the reason. */
  readonly leftOut: ReadonlyMap<string, readonly string[]>;
}

/** `status` is git's, by paths relative to the project. */
export function choose(
  project: string,
  task: Task,
  board: Board,
  status: ReadonlyMap<string, FileStatus>,
): CommitSelection {
  const foreign = foreignAmong(project, task, baselineOf(project, task));
  const claims = new Map(
    rivalsOf(project, task, board).flatMap(({ id, files }) => files.map((path) => [path, id])),
  );
  const committedBlobs = new Set(Array.from(status.values(), ({ committedBlob }) => committedBlob));
  const leftOut = new Map<string, string[]>();

  const reasonAgainst = (path: string, entry: FileStatus): string | undefined => {
    const { staged, unstaged, stagedBlob } = entry;
    if (foreign.has(path)) return 'dirty when the task started';
    if (claims.has(path)) return `also claimed by ${claims.get(path) ?? ''}`;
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
    if (reason) (leftOut.get(reason) ?? leftOut.set(reason, []).get(reason))?.push(path);
    return entry !== undefined && !reason;
  };

  const files = [...new Set(task.files)].filter(isTaken);
  const ended = [task, ...board.ancestorsOf(task).filter(({ status }) => status === 'done')];
  const records = files.length > 0 ? ended.map(({ name }) => `${TASKS_FOLDER}/${name}`).filter(isTaken) : [];
  return { files, records, leftOut };
}

/** The other tasks in progress, and those that have ended here while this one's hook was running. */
function rivalsOf(project: string, { id, completed }: Task, board: Board): Task[] {
  const later = board
    .work('done')
    .filter((other) => completed && (other.completed ?? '') > completed && baselineOf(project, other));
  return [...board.work('in_progress'), ...later].filter((other) => other.id !== id);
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
