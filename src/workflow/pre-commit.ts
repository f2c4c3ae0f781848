import { resolve } from 'node:path';
import { Disk } from '../base/disk';
import type { Environment } from '../base/environment';
import { repositoryOf } from '../context/git';
import { fire } from './fire';

/** Git sets these for its hooks. They would send a project's commands in a subfolder to the wrong repository. */
const OF_A_HOOK = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_PREFIX: undefined };

/** For the git hook, which prints `text` and fails the commit only if `stop` is set. */
export async function preCommit(
  project: string,
  { home, variables }: Environment,
): Promise<{ stop: boolean; text: string }> {
  const index = variables.GIT_INDEX_FILE;
  const GIT_INDEX_FILE = index && resolve(repositoryOf(project) ?? project, index);
  const environment = { home, variables: { ...variables, ...OF_A_HOOK, GIT_INDEX_FILE } };
  const { isPaused, text } = await fire({ project, environment, disk: new Disk() }, [{ hook: 'pre-commit' }]);
  return { stop: isPaused, text };
}
