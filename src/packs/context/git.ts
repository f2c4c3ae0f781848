import { Refusal } from '../../platform/errors';
import { repositoryRoot } from '../../platform/git/folder';
import { runGit } from '../../platform/git/run';
import { bytesFor } from './files/read';

const TIMEOUT_MS = 60_000;

export interface Blob {
  readonly id: string;
  readonly size: number;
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
  maxLength?: number,
): (Buffer | undefined)[] {
  const small = blobs.flatMap((blob) => (blob && blob.size <= bytesFor(maxLength) ? blob : []));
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
  return repositoryRoot(project) ? runGit(project, args, { input, timeoutMs: TIMEOUT_MS }) : undefined;
}
