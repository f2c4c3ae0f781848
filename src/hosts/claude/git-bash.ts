import { findGitBash } from '../../platform/shells';
import type { ProjectContext } from '../host';

/** The shell of hooks on Windows. Without one, the host runs them in PowerShell. */
export function gitBashOf({ environment, disk }: Omit<ProjectContext, 'project'>): string | undefined {
  return environment.variables.CLAUDE_CODE_GIT_BASH_PATH || findGitBash(environment, disk);
}
