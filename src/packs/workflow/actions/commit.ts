import { Disk } from '../../../platform/disk';
import { Refusal } from '../../../platform/errors';
import { repositoryRoot } from '../../../platform/git/folder';
import { parseStatus, STATUS } from '../../../platform/git/status';
import { withLock } from '../../../platform/lock';
import { resolveSymlinks, projectRelative } from '../../../platform/paths';
import { execute } from '../../../platform/processes/execute';
import { count } from '../../../platform/text';
import { branchQuestion, filesQuestion, formatDoubts } from '../../tasks/files/settle';
import { currentBoard } from '../../tasks/read';
import { listed } from '../../tasks/session/wording';
import type { Task } from '../../tasks/task';
import { NO_TASK, skipped, type Action, type ActionOutcome, type ActionContext } from '../action';
import { outcomeOf, outputOf, tailOf, timeoutOf } from '../command';
import { choose, recordsOf, settledClaim } from '../commit/choose';
import { makeCommit } from '../commit/make';
import { hiddenFilter, withLineEndSetting } from '../commit/masked-config';
import { maskedHooks } from '../commit/masked-hooks';
import { commitMessage } from '../commit/message';
import { GitFailure, CommitRepository } from '../commit/repository';
import { changedSinceDone } from '../commit/rewrites';
import { readHistory } from '../history';
import { withdrawPause } from '../pending-findings';
import { hooksAbove, variablesFor } from '../variables';

const INDEX_BEHIND =
  " Git's index stayed locked, so it shows their reverse as staged until Tackle's next command.";

export const commit: Action = (context) => {
  const { project, checkout, task, environment } = context;
  const root = repositoryRoot(checkout);
  if (!task) return NO_TASK;
  if (!root) return skipped('This project is not in a git repository.');
  if (hooksAbove(context).includes('pre-commit') || environment.variables.GIT_INDEX_FILE)
    return notMade('skipped', 'git is in the middle of another commit.');
  const variables = { ...variablesFor(context), TACKLE_TASK_COMMIT: task.id };
  const repository = new CommitRepository(root, withLineEndSetting(root, variables));
  return withLock({ project, name: 'workflow/commit', timeoutMs: timeoutOf(context) }, () =>
    commitTask(context, task, repository).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      const detail = error instanceof GitFailure ? tailOf(outputOf(error.execution)) : undefined;
      return { ...notMade('failed', error.message), detail };
    }),
  );
};

async function commitTask(
  context: ActionContext,
  task: Task,
  repository: CommitRepository,
): Promise<ActionOutcome> {
  const { project, checkout, environment, signal, journal } = context;
  const status = parseStatus(await repository.ask(STATUS)).files;
  const hasConflicts = [...status.values()].some(({ isConflicted }) => isConflicted);
  const operation = repository.operation() ?? (hasConflicts && 'a merge');
  const retry = `To try again, finish ${task.id} once more.`;
  if (operation) return notMade('failed', `git is in the middle of ${operation}. ${retry}`);
  const claim = settledClaim(context);
  const question = claim && (branchQuestion(project, claim) ?? filesQuestion(claim));
  if (question) return notMade('failed', `a question is open. ${question.message}`);
  const { files: work = [], doubts = [] } = claim?.outcome ?? {};

  const prefix = projectRelative(repository.root, resolveSymlinks(checkout)).replace(/.$/, '$&/');
  const board = currentBoard(project);
  const choice = choose(
    repository.root,
    prefix,
    work,
    checkout === project ? recordsOf(project, task, board) : [],
    status,
  );
  const { files, records } = choice;
  const leftOut = [...choice.leftOut, ...doubts];
  const left = leftOut.length > 0 ? ` Left out ${formatDoubts(leftOut)}.` : '';
  // The task's own file would say that work is done which no commit holds.
  if (files.length === 0 && (choice.leftOut.length > 0 || records.length === 0))
    return left
      ? notMade('warning', `no file was left.${left}`)
      : skipped('The task has no uncommitted files.');
  const paths = [...files, ...records].map((path) => prefix + path);
  const { users, ownScript } = maskedHooks(checkout, environment.variables);
  const filter = hiddenFilter(repository.root, environment.variables, paths);
  const bypassed = [...users.map((name) => `${name} hook`), ...(filter ? [`${filter} filter`] : [])];
  if (bypassed.length > 0)
    return notMade(
      'failed',
      `git in this shell would skip your ${listed(bypassed)}. Ask the user to commit, or to finish ${task.id} from a terminal or the editor.`,
    );
  const obstacle = await obstacleIn(repository);
  if (obstacle) return notMade('failed', `${obstacle} ${retry}`);

  const plan = {
    paths,
    message: commitMessage(task, board),
    status,
    ownScript,
    timeoutMs: timeoutOf(context),
    signal,
    onStaged: () => {
      const changed = changedSinceDone(context, claim);
      if (changed.length > 0)
        throw new Refusal(`${listed(changed)} changed after the task was marked done. ${retry}`);
    },
    onStart: (parent?: string) =>
      journal.note({ commit: { root: repository.root, parent, task: task.id, timeMs: Date.now() } }),
  };
  const since = new Date().toISOString();
  const { id, execution, isIndexBehind } = await makeCommit(repository, plan);
  if (!id) {
    const { message = '', detail } = outcomeOf(context, '`git commit`', execution);
    const pause = takeOverPause(project, since);
    const cause = pause ? `pre-commit's ${pause}` : message;
    return { ...notMade('failed', `${cause} ${retry}`), detail };
  }
  if (isIndexBehind) journal.keepCommit();
  const named = files.length > 0 ? files : records;
  const remarks = (isIndexBehind ? INDEX_BEHIND : '') + left;
  return {
    status: remarks ? 'warning' : 'success',
    message: `Committed ${count(named.length, 'file')} as ${id.slice(0, 7)}: ${listed(named)}.${remarks}`,
    // What git's hooks have said, the pre-commit actions among them.
    detail: tailOf(outputOf(execution)),
  };
}

/** Why `pre-commit` has paused since then, if it has. That becomes the task's pause, and so is no news of its own. */
function takeOverPause(project: string, since: string): string | undefined {
  const paused = readHistory(project, new Disk()).find(
    ({ hook, status, time }) => hook === 'pre-commit' && status === 'failed' && time >= since,
  );
  if (paused) withdrawPause(project, 'pre-commit');
  return paused?.message;
}

async function obstacleIn(repository: CommitRepository): Promise<string | undefined> {
  if (!repository.isWritable())
    return "git's folder is read-only to this command. If that is an agent's sandbox, ask the user to let it run outside.";
  const { exitCode } = await execute(repository.job(['var', 'GIT_AUTHOR_IDENT']));
  return exitCode === 0
    ? undefined
    : 'git does not know who you are. Set user.name and user.email with `git config`.';
}

function notMade(status: ActionOutcome['status'], cause: string): ActionOutcome {
  return { status, message: `Nothing was committed, because ${cause}` };
}
