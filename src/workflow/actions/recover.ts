import { gitStatus } from '../../changes/git';
import { originOf } from '../../tasks/origin';
import { NO_TASK, type Action } from '../action';
import { quoted } from '../command';
import { listed } from '../wording';

const MAX_PATHS = 30;

/** It only tells. Even the way back that it names keeps the work, in a stash or in the history. */
export const recover: Action = ({ project, task }) => {
  if (!task) return NO_TASK;
  const [origin, status] = [originOf(project, task), gitStatus(project)];
  const [dirty, foreign] = [new Set(status?.dirty), new Set(origin?.foreign ?? task.files)];
  const own = task.files.filter((path) => dirty.has(path) && !foreign.has(path));
  const mixed = task.files.filter((path) => dirty.has(path) && foreign.has(path));
  const base = origin?.commit?.slice(0, 10);
  const hasCommits = base && status && !status.head.startsWith(base);
  const changed =
    task.files.length > 0
      ? `Changed since it started: ${listed(task.files)}.`
      : 'No file has changed since it started.';
  const paths =
    own.length > MAX_PATHS ? `<its files, from: tackle task show ${task.id}>` : own.map(quoted).join(' ');
  const ways = [
    own.length > 0 &&
      `To go back, and keep the work in a stash: git --literal-pathspecs stash push --include-untracked -- ${paths}`,
    hasCommits && `To see the commits since: git log ${base}..HEAD. To undo one: git revert <commit>`,
    mixed.length > 0 && `These held other changes before, so go back by hand: ${listed(mixed)}`,
    !status &&
      task.files.length > 0 &&
      "Without git, only the editor's local history can take these files back.",
  ];
  return {
    status: 'success',
    message: `${changed} To retry: \`tackle task start ${task.id}\`, mend the cause, then \`tackle task done ${task.id}\`.`,
    detail: ways.filter(Boolean).join('\n'),
  };
};
