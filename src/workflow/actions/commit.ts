import { destination, projectRelative } from '../../base/paths';
import { count } from '../../base/text';
import { repositoryOf } from '../../context/git';
import { inTurn } from '../../tasks/lock';
import { currentBoard } from '../../tasks/read';
import type { Task } from '../../tasks/task';
import { NO_TASK, skipped, type Action, type Outcome, type Turn } from '../action';
import { outcomeOf, timeoutOf } from '../command';
import { choose } from '../commit/choose';
import { makeCommit } from '../commit/make';
import { commitMessage } from '../commit/message';
import { Repository } from '../commit/repository';
import { hooksAbove, variablesFor } from '../variables';
import { listed } from '../wording';

export const commit: Action = (turn) => {
  const { project, task } = turn;
  const root = repositoryOf(project);
  if (!task) return NO_TASK;
  if (!root) return skipped('This project is in no git repository.');
  if (hooksAbove(turn).includes('pre-commit') || turn.environment.variables.GIT_INDEX_FILE)
    return heldBack('another commit');
  const repository = new Repository(root, variablesFor(turn));
  return inTurn({ project, name: 'workflow/commit', patienceMs: timeoutOf(turn) }, () =>
    commitTask(turn, task, repository),
  );
};

async function commitTask(turn: Turn, task: Task, repository: Repository): Promise<Outcome> {
  const { project, signal } = turn;
  const status = await repository.status();
  const hasConflicts = [...status.values()].some(({ isConflicted }) => isConflicted);
  const operation = (await repository.operation()) ?? (hasConflicts && 'a merge');
  if (operation) return heldBack(operation);

  const prefix = projectRelative(repository.root, destination(project)).replace(/.$/, '$&/');
  const own = [...status].flatMap(([path, entry]) =>
    path.startsWith(prefix) ? [[path.slice(prefix.length), entry] as const] : [],
  );
  const board = currentBoard(project);
  const { files, records, leftOut } = choose(project, task, board, new Map(own));
  const left = Array.from(leftOut, ([reason, paths]) => ` Left out, as ${reason}: ${listed(paths)}.`).join(
    '',
  );
  if (files.length === 0)
    return left
      ? { status: 'warning', message: `Nothing was committed.${left}` }
      : skipped('The task has no uncommitted files.');
  if ((await repository.run(['var', 'GIT_AUTHOR_IDENT'])).exitCode !== 0)
    return {
      status: 'failed',
      message:
        'Nothing was committed, as git does not know who you are. Set user.name and user.email with `git config`.',
    };

  const paths = [...files, ...records].map((path) => prefix + path);
  const message = commitMessage(task, board);
  const { id, execution } = await makeCommit(repository, {
    paths,
    message,
    status,
    timeoutMs: timeoutOf(turn),
    signal,
  });
  if (!id) return { ...outcomeOf(turn, 'Nothing was committed: `git commit`', execution), status: 'failed' };
  return {
    status: left ? 'warning' : 'success',
    message: `Committed ${count(files.length, 'file')} as ${id.slice(0, 7)}: ${listed(files)}.${left}`,
  };
}

function heldBack(operation: string): Outcome {
  return { status: 'skipped', message: `Nothing was committed, as git is in the middle of ${operation}.` };
}
