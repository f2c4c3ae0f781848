import {
  closeSync,
  constants,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isDryRun } from './dry-run';
import { currentEnvironment } from './environment';
import { attempt, Refusal } from './errors';
import { STATE_FOLDER } from './layout';
import { resolveSymlinks, leavesProject } from './paths';
import { replaceFile } from './write';

export function statePath(project: string, ...names: string[]): string {
  return join(project, STATE_FOLDER, ...names);
}

/** Whether a link stands in for this path of the state folder, or leads `.tackle` out of the project. */
export function isRedirected(project: string, path: string): boolean {
  const tackle = dirname(statePath(project));
  return (
    leavesProject(project, tackle) ||
    resolveSymlinks(path) !== resolveSymlinks(tackle) + path.slice(tackle.length)
  );
}

/** Whether only its owner can read a file, as is true of all that Tackle writes here. Windows does not tell. */
export function isOwnerOnly({ mode }: Stats, { platform } = currentEnvironment()): boolean {
  return platform === 'win32' || (mode & 0o077) === 0;
}

/** A session's id comes from outside, so only harmless characters of it name a file. */
export function sessionKey(host: string, session: string): string {
  return `${host}-${session.slice(0, 100).replace(/[^\w-]/g, '_')}`;
}

/**
 * Makes way for a file in the project's state folder, which only its owner can read and which git ignores.
 * A clone may bring links of its own there, so none is followed.
 */
export function prepareStatePath(project: string, path: string): void {
  const ignoreFile = statePath(project, '.gitignore');
  // A full disk leaves that file empty, and then git would see the logs.
  const isIgnored = Boolean(attempt(() => statSync(ignoreFile, { throwIfNoEntry: false }))?.size);
  const link = (isIgnored ? [path] : [path, ignoreFile]).find((file) => isRedirected(project, file));
  if (link) throw new Refusal(`${link} is behind a link, and Tackle writes its state through none.`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (!isIgnored) writeFileSync(ignoreFile, '*\n', { mode: 0o600 });
}

export function openStateFile(project: string, path: string, flags: number): number {
  prepareStatePath(project, path);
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

export function writeStateJson(project: string, path: string, value: unknown): void {
  replaceStateFile(project, path, JSON.stringify(value));
}

/**
 * Replaces the file in one step, since another hook may be reading it. It is not flushed, which would slow each hook.
 * `content` may depend on the new file's descriptor.
 */
export function replaceStateFile(
  project: string,
  path: string,
  content: string | ((file: number) => Buffer),
): void {
  if (isDryRun()) return;
  // Only the folder is checked: a link in the file's own place is replaced, not followed.
  prepareStatePath(project, `${path}.tmp`);
  replaceFile(path, 0o600, (file) =>
    writeFileSync(file, typeof content === 'string' ? content : content(file)),
  );
}

/** Nothing, for a file that is not there or is damaged: all such state can be made again. */
export function readStateJson(path: string): unknown {
  const isFile = attempt(() => lstatSync(path, { throwIfNoEntry: false }))?.isFile();
  return isFile ? attempt((): unknown => JSON.parse(readFileSync(path, 'utf8'))) : undefined;
}

export function removeStateFile(project: string, path: string): void {
  if (!isRedirected(project, path)) rmSync(path, { force: true });
}
