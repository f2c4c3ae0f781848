import { closeSync, constants, existsSync, mkdirSync, openSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from './errors';
import { STATE_FOLDER } from './layout';
import { destination, leavesProject } from './paths';

export function statePath(project: string, ...names: string[]): string {
  return join(project, STATE_FOLDER, ...names);
}

/** Whether a link stands in for this path of the state folder, or leads `.tackle` out of the project. */
export function isRedirected(project: string, path: string): boolean {
  const tackle = dirname(statePath(project));
  return (
    leavesProject(project, tackle) || destination(path) !== destination(tackle) + path.slice(tackle.length)
  );
}

/**
 * Opens a file in the project's state folder, which only its owner can read and which git ignores.
 * A clone may bring links of its own there, so none is followed.
 */
export function openStateFile(project: string, path: string, flags: number): number {
  const ignoreFile = statePath(project, '.gitignore');
  const link = [path, ignoreFile].find((file) => isRedirected(project, file));
  if (link) throw new Refusal(`${link} is behind a link, and Tackle writes its state through none.`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // A full disk leaves the file empty, and then git would see the logs.
  if (!existsSync(ignoreFile) || statSync(ignoreFile).size === 0)
    writeFileSync(ignoreFile, '*\n', { mode: 0o600 });
  return openSync(path, flags | constants.O_CREAT, 0o600);
}

/** Writes a whole file there. With `O_EXCL` it fails if the file exists. */
export function writeStateFile(
  project: string,
  path: string,
  content: string | Buffer,
  flags = constants.O_TRUNC,
): void {
  const file = openStateFile(project, path, constants.O_WRONLY | flags);
  try {
    writeFileSync(file, content);
  } finally {
    closeSync(file);
  }
}
