import { Disk } from '../../../platform/disk';
import { count } from '../../../platform/text';
import { WorkingTree, type Snapshot } from '../../../platform/git/working-tree';
import { STATUSES, formatStatus } from '../../tasks/task';
import { routine, skipped, type Action } from '../action';
import { readHistory } from '../history';
import { sessionStarts } from '../plain-start';
import { listed, listedTasks, titleOf } from '../wording';

export const summary: Action = ({ project, session, board }) => {
  const start = (session ? sessionStarts.read({ project, key: session }) : {}) as Snapshot;
  if (!Array.isArray(start.files)) return skipped("The session's start was not seen.");
  const since = new Date(start.timeMs).toISOString();
  const touched = board.tasks.filter(({ started = '', completed = '', updated = '', status }) =>
    [started, completed, status === 'blocked' ? updated : ''].some((time) => time >= since),
  );
  const files = new WorkingTree(project).changedSince(start);
  const failures = readHistory(project, new Disk())
    .filter((run) => run.time >= since && (run.session ?? session) === session)
    .flatMap((run) =>
      run.actions.filter(({ status }) => status === 'failed').map(({ name }) => `${name} in ${titleOf(run)}`),
    );
  const sentences = [
    ...STATUSES.map((status) => {
      const tasks = touched.filter((task) => board.statusOf(task) === status);
      return tasks.length > 0 && `Tasks ${formatStatus(status)}: ${listedTasks(tasks)}.`;
    }),
    failures.length > 0 && `${count(failures.length, 'failure')}: ${listed(failures)}.`,
    files.length > 0 && `${count(files.length, 'file')} changed: ${listed(files)}.`,
  ].filter(Boolean);
  return sentences.length > 0
    ? { status: 'success', message: `In the session that ended: ${sentences.join(' ')}` }
    : routine('The session changed no task and no file.');
};
