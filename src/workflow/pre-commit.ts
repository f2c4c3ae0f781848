import { Disk } from '../base/disk';
import type { Environment } from '../base/environment';
import { forSubfolder } from '../processes/git';
import { fire } from './fire';

/** For the git hook, which prints `text` and fails the commit only if `stop` is set. */
export async function preCommit(
  project: string,
  { home, variables }: Environment,
): Promise<{ stop: boolean; text: string }> {
  const environment = { home, variables: forSubfolder(variables, project) };
  const { isPaused, text } = await fire({ project, environment, disk: new Disk() }, [{ hook: 'pre-commit' }]);
  return { stop: isPaused, text };
}
