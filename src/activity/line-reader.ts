import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { MEGABYTE } from '../base/disk';
import { Refusal } from '../base/errors';

const MAX_BYTES = 256 * MEGABYTE;
const SLICE_BYTES = MEGABYTE;
const NEWLINE = 0x0a;

/** Follows a JSON Lines file as it grows, reading each byte once. */
export class LineReader<T> {
  private offset = 0;
  private identity?: number;
  /** What follows the last line end: a line that is being written, or is torn. */
  private rest: Buffer[] = [];
  /** Whether the last `read` left more to read. */
  isBehind = false;

  constructor(
    private readonly path: string,
    private readonly parse: (line: string) => T | undefined,
  ) {}

  /** Hands over the values in the next slice of the file. If the file was cut or replaced, it says so and starts over. */
  read(take: (value: T) => void, onRestart?: () => void): void {
    const stats = lstatSync(this.path, { throwIfNoEntry: false });
    this.isBehind = false;
    if (!stats?.isFile()) return;
    if (stats.size > MAX_BYTES)
      throw new Refusal(`${this.path} is over the limit of ${MAX_BYTES / MEGABYTE} MB.`);
    if (stats.size < this.offset || stats.ino !== (this.identity ?? stats.ino)) {
      [this.offset, this.rest] = [0, []];
      onRestart?.();
    }
    this.identity = stats.ino;
    if (stats.size === this.offset) return;
    const slice = this.readSlice(Math.min(SLICE_BYTES, stats.size - this.offset));
    this.isBehind = slice.length > 0 && this.offset < stats.size;
    let from = 0;
    for (let end; (end = slice.indexOf(NEWLINE, from)) >= 0; from = end + 1) {
      const line =
        from === 0
          ? Buffer.concat([...this.rest.splice(0), slice.subarray(0, end)]).toString()
          : slice.toString('utf8', from, end);
      const value = this.parse(line);
      if (value) take(value);
    }
    if (from < slice.length) this.rest.push(slice.subarray(from));
    if (!this.isBehind && this.rest.length > 0) this.takeUnendedLine(take);
  }

  private takeUnendedLine(take: (value: T) => void): void {
    const value = this.parse(Buffer.concat(this.rest).toString());
    if (!value) return;
    this.rest = [];
    take(value);
  }

  private readSlice(length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    const file = openSync(this.path, 'r');
    try {
      const slice = bytes.subarray(0, readSync(file, bytes, 0, length, this.offset));
      this.offset += slice.length;
      return slice;
    } finally {
      closeSync(file);
    }
  }
}
