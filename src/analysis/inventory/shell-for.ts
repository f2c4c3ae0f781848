import { dirname } from 'node:path';
import type { Shell } from '../../formats/shell/model';
import type { Host, ProjectContext } from '../../hosts/host';
import { repositoryAround } from '../../platform/git/folder';
import type { Candidate } from './discover';

/** The shell in which `host` runs the hooks that this file defines. */
export function shellFor(context: ProjectContext, host: Host, { place, name, path }: Candidate): Shell {
  const { project, environment, disk } = context;
  const isOnWindows = environment.platform === 'win32';
  // To its hooks, a skill outside any plugin is a plugin of its own.
  const owner = place.plugin ?? (place.kind === 'skills' ? { name, root: dirname(path) } : undefined);
  return {
    folder: place.startsIn ?? project,
    variables: { HOME: environment.home, ...host.hookVariables(project, owner, path) },
    repository: () => repositoryAround(project, disk),
    isOnWindows,
    isPowerShell: isOnWindows && !host.hookFacts.gitBashOf?.(context),
  };
}
