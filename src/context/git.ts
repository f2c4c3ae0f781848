import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MEGABYTE } from '../base/disk';
import { Refusal } from '../base/errors';
import { ancestors, destination } from '../base/paths';
import { MAX_BYTES } from './files/read';

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 512 * MEGABYTE;
/** It takes no lock that would trip the user's own git, and starts no monitor that the repository names. */
const QUIET = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
/** Git sets these for its hooks. Inherited, they would make a project's folder pass for the repository's root. */
const OF_A_HOOK = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_PREFIX: undefined };

export interface Blob {
  readonly id: string;
  readonly size: number;
}

export function repositoryOf(project: string): string | undefined {
  return ancestors(destination(project)).find((folder) => existsSync(join(folder, '.git')));
}

/** The entries that `git ls-files` prints. Nothing, where the project is in no repository or git fails. */
export function listedByGit(project: string, ...options: string[]): string[] | undefined {
  return git(project, ['ls-files', '-z', ...options])
    ?.toString()
    .split('\0')
    .filter(Boolean);
}

/** The blob that each name stands for, if any. A name is an id, or the like of `HEAD:./path`. */
export function findBlobs(project: string, names: readonly string[]): (Blob | undefined)[] {
  const lines = catFile(project, '--batch-check', names).toString().split('\n');
  return names.map((_, index) => {
    const [, id, size] = /^([\da-f]+) blob (\d+)$/.exec(lines[index] ?? '') ?? [];
    return id ? { id, size: Number(size) } : undefined;
  });
}

/** The content as git holds it: none of the repository's filters runs. */
export function readBlobs(project: string, blobs: readonly Blob[]): Buffer[] {
  const ids = blobs.map(({ id }) => id);
  const output = catFile(project, '--batch', ids);
  let end = -1;
  return blobs.map(({ size }) => {
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + size;
    return output.subarray(start, end);
  });
}

/** The content of each of these blobs, in their order. Nothing for one that is missing or too large to index. */
export function readSmallBlobs(
  project: string,
  blobs: readonly (Blob | undefined)[],
): (Buffer | undefined)[] {
  const small = blobs.flatMap((blob) => (blob && blob.size <= MAX_BYTES ? blob : []));
  const contents = new Map(readBlobs(project, small).map((bytes, index) => [small[index], bytes]));
  return blobs.map((blob) => contents.get(blob));
}

function catFile(project: string, mode: string, names: readonly string[]): Buffer {
  if (names.length === 0) return Buffer.alloc(0);
  const output = git(project, ['cat-file', mode], `${names.join('\n')}\n`);
  if (!output) throw new Refusal("Git could not read this repository's objects.");
  return output;
}

function git(project: string, args: readonly string[], input = ''): Buffer | undefined {
  const root = repositoryOf(project);
  if (!root) return undefined;
  const index = process.env.GIT_INDEX_FILE;
  const { status, stdout } = spawnSync('git', [...QUIET, ...args], {
    cwd: project,
    env: {
      ...process.env,
      ...OF_A_HOOK,
      GIT_INDEX_FILE: index ? resolve(root, index) : undefined,
      // A partial clone would fetch what it lacks, with a program of its own choosing.
      GIT_ALLOW_PROTOCOL: '',
    },
    input,
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}
