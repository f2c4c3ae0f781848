import { repositoryRoot, worktreeEntryOf } from '../../platform/git/folder';
import type { Surroundings } from '../../hosts/host';

/** The linked worktree in which the agent is at work, where the project with its tasks is not in that one. */
export function otherWorktree({ project, environment }: Surroundings): string | undefined {
  const { TACKLE_CALLED_FROM: folder } = environment.variables;
  const root = folder && repositoryRoot(folder);
  return root && root !== repositoryRoot(project) && worktreeEntryOf(root) ? root : undefined;
}
