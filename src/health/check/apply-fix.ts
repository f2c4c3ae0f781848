import { chmodSync, cpSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Disk } from '../../platform/disk';
import { attempt, Refusal } from '../../platform/errors';
import { isLink, leavesProject, projectRelative } from '../../platform/paths';
import { refuseReadOnly } from '../../platform/read-only';
import { applyEdits } from '../../platform/text';
import { encodeLike, type TextFile } from '../../platform/text-file';
import { writeAtomically } from '../../platform/write';
import type { ProjectContext } from '../../hosts/host';
import type { FileChange, Fix } from '../../analysis/rules/rule';

/** `project` is the folder that a fix must not leave, and `disk` the one that it was worked out from. */
export interface Bounds extends Pick<ProjectContext, 'project' | 'disk'> {
  /** Set where the user has chosen a place outside, such as their home folder. */
  readonly mayLeave?: boolean;
}

/** Carries a fix out, or refuses it before anything is written. */
export function applyFix(bounds: Bounds, fix: Pick<Fix, 'changes'>): void {
  validateFix(bounds, fix);
  for (const change of fix.changes) apply(change, bounds.disk);
}

/** Throws a refusal if a fix would lose something, or write out of bounds. */
export function validateFix({ project, disk, mayLeave }: Bounds, { changes }: Pick<Fix, 'changes'>): void {
  const refuse = (path: string, reason: string): never => {
    throw new Refusal(`${projectRelative(project, path)} ${reason}.`);
  };
  for (const change of changes) {
    const outside = pathsOf(change).find(
      (path) => leavesProject(project, path) || leavesProject(project, dirname(path)),
    );
    if (outside && !mayLeave)
      refuse(outside, 'lies outside the checked folder, or behind a link that leaves it');
    const newPath =
      change.kind === 'move'
        ? change.to
        : (change.kind === 'create' || change.kind === 'copy') && change.path;
    if (newPath && attempt(() => lstatSync(newPath))) refuse(newPath, 'exists already');
    if (change.kind === 'move' && isLink(change.path))
      refuse(change.path, 'is a link, which a move could break');
    for (const path of pathsOf(change)) refuseReadOnly(project, path);
    if (change.kind !== 'edit') continue;
    const file = textAt(change.path, disk);
    if (!encodeLike(file, file.text).equals(file.bytes))
      refuse(file.path, 'is not UTF-8, so an edit would damage it');
    if (!readFileSync(file.path).equals(file.bytes)) refuse(file.path, 'has changed in the meantime');
  }
}

export function pathsOf(change: FileChange): string[] {
  return change.kind === 'move' ? [change.path, change.to] : [change.path];
}

function apply(change: FileChange, disk: Disk): void {
  switch (change.kind) {
    case 'edit': {
      const file = textAt(change.path, disk);
      return writeAtomically(file.path, encodeLike(file, applyEdits(file.text, change.edits)));
    }
    case 'create':
      return writeAtomically(change.path, change.text);
    case 'copy':
      return cpSync(change.from, change.path, { dereference: true, force: false, errorOnExist: true });
    case 'move':
      return move(change.path, change.to);
    case 'make-executable': {
      const { mode } = statSync(change.path);
      // Whoever may read it may run it.
      return chmodSync(change.path, mode | ((mode & 0o444) >> 2));
    }
  }
}

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  if (statSync(from).dev === statSync(dirname(to)).dev) return renameSync(from, to);
  // In a container, the project and the home folder are often on different file systems.
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  rmSync(from, { recursive: true });
}

function textAt(path: string, disk: Disk): TextFile {
  const file = disk.readText(path);
  if (!file) throw new Refusal(`${path} cannot be read.`);
  return file;
}
