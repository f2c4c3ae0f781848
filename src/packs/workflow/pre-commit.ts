import { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { forSubfolder } from '../../platform/git/run';
import { fire } from './fire';

/** For the git hook, which prints `text` and fails the commit only if `stop` is set. */
export async function preCommit(
  project: string,
  machine: Environment,
): Promise<{ stop: boolean; text: string }> {
  const environment = { ...machine, variables: forSubfolder(machine.variables, project) };
  const { isPaused, text } = await fire({ project, environment, disk: new Disk() }, [{ hook: 'pre-commit' }]);
  return { stop: isPaused, text };
}
