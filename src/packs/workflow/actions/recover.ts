import { gitStatus, stagedRemovals } from '../../../platform/git/status';
import { formatDoubts } from '../../tasks/files/settle';
import { listed } from '../../tasks/session/wording';
import type { Task } from '../../tasks/task';
import { NO_TASK, type Action, type ActionContext } from '../action';
import { quoted } from '../command';

const MAX_PATHS = 30;

/** It only tells. Even the way back that it names keeps the work, in a stash or in the history. */
export const recover: Action = (context) => {
  const { checkout, task, claims } = context;
  if (!task) return NO_TASK;
  const [claim, status] = [claims.of(task), gitStatus(checkout)];
  const { files = [], doubts = [] } = claim?.outcome ?? {};
  const own = files.filter((path) => status?.dirty.includes(path));
  const unclear = doubts.filter(({ needsAnswer }) => needsAnswer);
  const base = /^[\da-f]{10}/.exec(claim?.base.commit ?? '')?.[0];
  const hasCommits = base && status && !status.head.startsWith(base);
  const changed =
    task.files.length > 0
      ? `Changed since it started: ${listed(task.files)}.`
      : 'No file is known to be its own.';
  const ways = [
    own.length > 0 &&
      `To go back, run this in the project's folder. It keeps the work in a stash: ${stashing(context, task, own)}`,
    hasCommits && `To see the commits since: git log ${base}..HEAD. To undo one: git revert <commit>`,
    unclear.length > 0 && `These may hold other work, so go back by hand: ${formatDoubts(unclear)}`,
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

function stashing({ checkout, environment }: ActionContext, { id }: Task, files: readonly string[]): string {
  const git = (command: string, paths: readonly string[]): string =>
    `git --literal-pathspecs ${command} -- ${paths.length > MAX_PATHS ? `<the files of ${id}>` : quoted(paths, environment)}`;
  // `git stash` refuses a path that the index no longer has.
  const removed = stagedRemovals(checkout).filter((path) => files.includes(path));
  const stash = git('stash push --include-untracked', files);
  return removed.length > 0 ? `${git('reset --quiet', removed)} && ${stash}` : stash;
}
