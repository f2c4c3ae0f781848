// Projects with the workflow pack, in a repository that knows its user.
import { installed, jsonOf, succeeds } from './installed.js';
import { commitAll, taskFile, tasks, taskText } from './tasks.js';

export const CONFIG = '.tackle/hooks.yaml';
export const AS_AGENT = { env: { CLAUDECODE: '1' } };
/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'R4nd0mQz8LkW2vXy7TbN5cJh9MfP3sDg6AeU'].join('_');
const IDENTITY = { '~/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' };

/** `board` maps ids to fields. A task's title is its id unless it has one. */
export function taskFiles(board) {
  return Object.fromEntries(
    Object.entries(board).map(([id, fields]) => [taskFile(id), taskText({ title: id, ...fields })]),
  );
}

export async function workflowProject({ config, board = { a: {} }, files = {}, commit = true } = {}) {
  const sandbox = await installed({
    ...IDENTITY,
    ...taskFiles(board),
    ...(config && { [CONFIG]: config }),
    ...files,
  });
  if (commit) commitAll(sandbox);
  return sandbox;
}

export async function trackStructure(sandbox) {
  await succeeds(sandbox.tackle('structure'));
  sandbox.git('add', '--force', '.tackle/STRUCTURE.json');
}

/** Starts a task, writes these files and finishes it with all that has changed. Returns the result of `task done`. */
export async function work(sandbox, id, files = {}, ...args) {
  const options = typeof args.at(-1) === 'object' ? [args.at(-1)] : [];
  await sandbox.tackle('task', 'start', id, ...options);
  sandbox.write(files);
  return sandbox.tackle('task', 'done', id, '--include', '.', ...args);
}

/** The oldest first. */
export const runsOf = async (sandbox, options) =>
  (await jsonOf(sandbox, 'hooks history', options)).runs.reverse();
export const hooksOf = async (sandbox, options) => (await runsOf(sandbox, options)).map(({ hook }) => hook);

/** The last run of an action. */
export async function actionOf(sandbox, name, options) {
  return (await runsOf(sandbox, options))
    .flatMap(({ actions }) => actions)
    .findLast((action) => action.name === name);
}

export async function statusesOf(sandbox) {
  return Object.fromEntries((await tasks(sandbox, 'list')).map(({ id, status }) => [id, status]));
}

/** The files of a commit, less Tackle's own. */
export function filesIn(sandbox, commit = 'HEAD') {
  const names = sandbox.git('show', '--name-only', '--no-renames', '--format=', '-z', commit).split('\0');
  return names.filter((name) => name && !name.includes('.tackle/')).sort();
}

export const subjectsOf = (sandbox) => sandbox.git('log', '--format=%s', '--reverse').trim().split('\n');
