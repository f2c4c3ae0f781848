import { gitStatus, stagedRemovals } from '../../../platform/git/status';
import { foreignAmong, baselineOf } from '../../tasks/baseline';
import type { Task } from '../../tasks/task';
import { NO_TASK, type Action, type ActionContext } from '../action';
import { quoted } from '../command';
import { listed } from '../wording';

const MAX_PATHS = 30;

/** It only tells. Even the way back that it names keeps the work, in a stash or in the history. */
export const recover: Action = (context) => {
  const { project, task } = context;
  if (!task) return NO_TASK;
  const [origin, status] = [baselineOf(project, task), gitStatus(project)];
  const [dirty, foreign] = [new Set(status?.dirty), foreignAmong(project, task, origin)];
  const own = task.files.filter((path) => dirty.has(path) && !foreign.has(path));
  const mixed = task.files.filter((path) => dirty.has(path) && foreign.has(path));
  const base = origin?.commit?.slice(0, 10);
  const hasCommits = base && status && !status.head.startsWith(base);
  const changed =
    task.files.length > 0
      ? `Changed since it started: ${listed(task.files)}.`
      : 'No file has changed since it started.';
  const ways = [
    own.length > 0 &&
      `To go back, run this in the project's folder. It keeps the work in a stash: ${stashing(context, task, own)}`,
    hasCommits && `To see the commits since: git log ${base}..HEAD. To undo one: git revert <commit>`,
    mixed.length > 0 && `These held other changes before, so go back by hand: ${listed(mixed)}`,
    !status &&
      task.files.length > 0 &&
      "Without git, only the editor's local history can take these files back.",
  ];
  return {
    status: 'success',
    message: `${changed} To retry: \`tackle task start ${task.id}\`, fix the cause, then \`tackle task done ${task.id}\`.`,
    detail: ways.filter(Boolean).join('\n'),
  };
};

function stashing({ project, environment }: ActionContext, { id }: Task, files: readonly string[]): string {
  const git = (command: string, paths: readonly string[]): string =>
    `git --literal-pathspecs ${command} -- ${paths.length > MAX_PATHS ? `<its files, from: tackle task show ${id}>` : quoted(paths, environment)}`;
  // `git stash` refuses a path that the index no longer has.
  const removed = stagedRemovals(project).filter((path) => files.includes(path));
  const stash = git('stash push --include-untracked', files);
  return removed.length > 0 ? `${git('reset --quiet', removed)} && ${stash}` : stash;
}
