// Where a project's own commands may run: a record outside the project, which no clone can bring along.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Environment } from '../../platform/environment';
import { pathIn, repositoryRoot, worktreeEntryOf } from '../../platform/git/folder';
import { runtimeFolder } from '../../platform/layout';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { writeAtomically } from '../../platform/write';

export function trustProject(environment: Environment, project: string): void {
  const record = trustRecord(environment, project);
  if (record && !existsSync(record)) writeAtomically(record, `${inMainCheckout(project)}\n`);
}

export function isTrusted(environment: Environment, project: string): boolean {
  const record = trustRecord(environment, project);
  return record !== undefined && existsSync(record);
}

/** The file whose presence says so. There is none where TACKLE_HOME lies in the project itself. */
function trustRecord(environment: Environment, project: string): string | undefined {
  const folder = join(dirname(runtimeFolder(environment)), 'trusted');
  if (isInside(resolveSymlinks(project), resolveSymlinks(folder))) return undefined;
  return join(folder, createHash('sha256').update(inMainCheckout(project)).digest('hex'));
}

/** All worktrees of a repository go by one path. Any folder can claim to be one, so the repository must say so too. */
function inMainCheckout(project: string): string {
  const real = resolveSymlinks(project);
  const root = repositoryRoot(real);
  const entry = root && worktreeEntryOf(root);
  if (!entry) return real;
  if (pathIn(join(entry, 'gitdir')) !== join(root, '.git')) return real;
  const repository = dirname(dirname(entry));
  return join(basename(repository) === '.git' ? dirname(repository) : repository, relative(root, real));
}
