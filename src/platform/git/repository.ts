import { resolve } from 'node:path';
import type { Variables } from '../environment';
import { runGit } from './run';

/** Where git keeps things for the repository that a project is in. */
export interface Repository {
  /** The top of this worktree, where git runs hooks. */
  readonly root: string;
  /** The folder that all worktrees share. */
  readonly commonFolder: string;
  readonly hooksFolder: string;
  /** From `root` to the project, with a `/` at the end unless it is empty. */
  readonly prefix: string;
}

export function repositoryOf(project: string, variables: Variables): Repository | undefined {
  const asked = ['--show-cdup', '--git-common-dir', '--git-path', 'hooks', '--show-prefix'];
  const lines = runGit(project, ['rev-parse', ...asked], { variables })
    ?.toString()
    .split('\n');
  if (!lines) return undefined;
  const [root = '', commonFolder = '', hooksFolder = '', prefix = ''] = lines;
  return {
    root: resolve(project, root),
    commonFolder: resolve(project, commonFolder),
    hooksFolder: resolve(project, hooksFolder),
    prefix,
  };
}
