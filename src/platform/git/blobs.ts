import { Refusal } from '../errors';
import { runGit, SLOW_GIT_MS } from './run';

export interface GitBlob {
  readonly id: string;
  readonly size: number;
}

/** The blob that each name stands for, if any. A name is an id, or the like of `HEAD:./path`. */
export function findBlobs(project: string, names: readonly string[]): (GitBlob | undefined)[] {
  const lines = catFile(project, '--batch-check', names).toString().split('\n');
  return names.map((_, index) => {
    const [, id, size] = /^([\da-f]+) blob (\d+)$/.exec(lines[index] ?? '') ?? [];
    return id ? { id, size: Number(size) } : undefined;
  });
}

/** The content of each as git holds it, with no filter run. Nothing for one that is missing or too large. */
export function readBlobs(
  project: string,
  blobs: readonly (GitBlob | undefined)[],
  maxBytes = Infinity,
): (Buffer | undefined)[] {
  const isWanted = (blob?: GitBlob): blob is GitBlob => blob !== undefined && blob.size <= maxBytes;
  const ids = blobs.filter(isWanted).map(({ id }) => id);
  const output = catFile(project, '--batch', ids);
  let end = -1;
  return blobs.map((blob) => {
    if (!isWanted(blob)) return undefined;
    const start = output.indexOf('\n', end + 1) + 1;
    end = start + blob.size;
    return output.subarray(start, end);
  });
}

function catFile(project: string, mode: string, names: readonly string[]): Buffer {
  if (names.length === 0) return Buffer.alloc(0);
  const output = runGit(project, ['cat-file', mode], {
    stdin: `${names.join('\n')}\n`,
    timeoutMs: SLOW_GIT_MS,
  });
  if (!output) throw new Refusal("Git could not read this repository's objects.");
  return output;
}
