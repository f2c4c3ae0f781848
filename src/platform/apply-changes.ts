import { chmodSync, constants, cpSync, mkdirSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { validateChanges, type ChangeScope } from './change-guards';
import { attempt } from './errors';
import { textAfter, type FileChange } from './file-change';
import { ancestors, isInside } from './paths';
import { statePath, writeStateFile } from './state-folder';
import { encodeLike, type TextFile } from './text-file';
import { writeAtomically } from './write';

/** Carries the changes out in order, or refuses them before anything is written. Returns the copies that it kept. */
export function applyChanges(scope: ChangeScope, changes: readonly FileChange[]): string[] {
  validateChanges(scope, changes);
  const copies = changes.flatMap((change) =>
    'before' in change && change.before && change.keepCopy ? keepCopy(scope.project, change.before) : [],
  );
  for (const change of changes) apply(scope.project, change);
  return copies;
}

function apply(project: string, change: FileChange): void {
  const { path } = change;
  switch (change.kind) {
    case 'edit':
      return writeAtomically(
        path,
        encodeLike(change.before, textAfter(change)),
        change.isExecutable ? 0o755 : undefined,
      );
    case 'delete':
      return remove(project, path);
    case 'create':
      return writeAtomically(path, change.text);
    case 'copy':
      return cpSync(change.from, path, { dereference: true, force: false, errorOnExist: true });
    case 'move':
      return move(path, change.to);
    case 'make-executable': {
      const { mode } = statSync(path);
      // Whoever may read it may run it.
      return chmodSync(path, mode | ((mode & 0o444) >> 2));
    }
  }
}

function keepCopy(project: string, { path, bytes }: TextFile): string {
  const time = new Date().toISOString().replace(/[:.]/g, '-');
  const copy = statePath(project, 'replaced', `${time}-${basename(path)}`);
  writeStateFile(project, copy, bytes, constants.O_EXCL);
  return copy;
}

/** Removes a file, and the folders that held nothing else. */
function remove(project: string, path: string): void {
  rmSync(path);
  for (const folder of ancestors(dirname(path))) {
    if (folder !== project && isInside(project, folder)) attempt(() => rmdirSync(folder));
  }
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (statSync(from).dev === statSync(dirname(to)).dev) return renameSync(from, to);
  // In a container, the project and the home folder are often on different file systems.
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  rmSync(from, { recursive: true });
}
