import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { attempt } from './errors';

const CHUNK_BYTES = 256 * 1024;
const FIRST_BYTES = 4096;
const NEWLINE = 0x0a;

/** A file's lines, the last first, reading no more than is asked for. None, if it is no regular file. */
export function* linesFromEnd(path: string, maxBytes = Infinity): Generator<string> {
  const stats = attempt(() => statSync(path));
  if (!stats?.isFile()) return;
  const file = openSync(path, 'r');
  try {
    let later: Buffer[] = [];
    for (let end = stats.size; end > 0; end -= CHUNK_BYTES) {
      if (stats.size - end >= maxBytes) return;
      let chunk = Buffer.alloc(Math.min(CHUNK_BYTES, end));
      readSync(file, chunk, 0, chunk.length, end - chunk.length);
      for (let index; (index = chunk.lastIndexOf(NEWLINE)) >= 0; chunk = chunk.subarray(0, index)) {
        yield Buffer.concat([chunk.subarray(index + 1), ...later]).toString();
        later = [];
      }
      later.unshift(chunk);
    }
    yield Buffer.concat(later).toString();
  } finally {
    closeSync(file);
  }
}

/** The line that starts at this byte. */
export function lineAt(path: string, offset: number): string {
  const file = openSync(path, 'r');
  try {
    const parts: Buffer[] = [];
    for (let from = offset, size = FIRST_BYTES; ; from += size, size = CHUNK_BYTES) {
      const buffer = Buffer.allocUnsafe(size);
      const chunk = buffer.subarray(0, readSync(file, buffer, 0, size, from));
      const end = chunk.indexOf(NEWLINE);
      parts.push(end < 0 ? chunk : chunk.subarray(0, end));
      if (end >= 0 || chunk.length < size) return Buffer.concat(parts).toString();
    }
  } finally {
    closeSync(file);
  }
}
