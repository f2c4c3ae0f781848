import { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { forSubfolder } from '../../platform/git/run';
import { fire } from './fire';
import { mendIndexOfCommit } from './recovery';

/** For the git hook, which prints `text` and fails the commit only if `stop` is set. */
export async function preCommit(
  project: string,
  machine: Environment,
): Promise<{ stop: boolean; text: string }> {
  const environment = { ...machine, variables: forSubfolder(machine.variables, project) };
  const context = { project, environment, disk: new Disk() };
  await mendIndexOfCommit(context);
  const { isPaused, text } = await fire(context, [{ hook: 'pre-commit' }]);
  return { stop: isPaused, text };
}
