import { repositoryRoot, worktreeEntryOf } from '../../platform/git/folder';
import type { ProjectContext } from '../../hosts/host';

/** The linked worktree in which the agent is at work, where the project with its tasks is not in that one. */
export function otherWorktree({ project, environment }: ProjectContext): string | undefined {
  const { TACKLE_CALLED_FROM: folder } = environment.variables;
  const root = folder && repositoryRoot(folder);
  return root && root !== repositoryRoot(project) && worktreeEntryOf(root) ? root : undefined;
}
