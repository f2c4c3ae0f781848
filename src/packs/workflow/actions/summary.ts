import { Disk } from '../../../platform/disk';
import { changedFiles } from '../../../platform/git/changes';
import { count } from '../../../platform/text';
import { listed } from '../../tasks/session/wording';
import { STATUSES, formatStatus } from '../../tasks/task';
import { routine, skipped, type Action } from '../action';
import { readHistory } from '../history';
import { sessionStarts } from '../plain-start';
import { listedTasks, titleOf } from '../wording';

export const summary: Action = ({ project, session, board, claims }) => {
  const { timeMs } = session ? sessionStarts.read({ project, key: session }) : {};
  if (!timeMs) return skipped("The session's start was not seen.");
  const since = new Date(timeMs).toISOString();
  const touched = board.tasks.filter(
    (task) => (task.completed ?? '') >= since || (claims.of(task)?.sinceMs ?? 0) >= timeMs,
  );
  const files = changedFiles(project, { timeMs })
    .filter((file) => file.timeMs >= timeMs)
    .map(({ path }) => path);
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
