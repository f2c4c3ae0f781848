import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { MEGABYTE } from './disk';
import { Refusal } from './errors';

const MAX_BYTES = 256 * MEGABYTE;
const SLICE_BYTES = MEGABYTE;
const OVERLAP_BYTES = 1024;
const PEEK_BYTES = 300;
const NEWLINE = 0x0a;

interface Options {
  readonly sliceBytes?: number;
  readonly maxBytes?: number;
  /** Matches the first few hundred bytes of lines that need not even be decoded. */
  readonly skips?: RegExp;
}

/** Follows a JSON Lines file as it grows, reading each byte once. */
export class LineReader<T> {
  private offset: number;
  /** Where the next line starts. */
  private lineOffset: number;
  private version?: string;
  /** The last bytes that were read. If the file has others there now, it was cut or replaced. */
  private overlap: Buffer = Buffer.alloc(0);
  /** What follows the last line end: a line that is being written, or is torn. */
  private rest: Buffer[] = [];
  /** Whether the last `read` left more to read. */
  isBehind = false;

  constructor(
    private readonly path: string,
    private readonly parse: (line: string, offset: number) => T | undefined,
    private start = 0,
    private readonly options: Options = {},
  ) {
    this.offset = this.lineOffset = start;
  }

  /**
   * Hands over the values in the next slice of the file. If the file was cut or replaced, it says so and starts over.
   * A caller that has just asked for the file's `stats` can pass them on.
   */
  read(
    take: (value: T) => void,
    onRestart?: () => void,
    stats = lstatSync(this.path, { throwIfNoEntry: false }),
  ): void {
    const version = stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : undefined;
    const hasNews = this.isBehind || version !== this.version;
    this.isBehind = false;
    if (!stats || !version || !hasNews) return;
    const { maxBytes = MAX_BYTES } = this.options;
    if (stats.size - this.start > maxBytes)
      throw new Refusal(`${this.path} is over the limit of ${maxBytes / MEGABYTE} MB.`);
    const bytes = this.bytesFrom(this.offset - this.overlap.length, stats.size);
    if (!bytes.subarray(0, this.overlap.length).equals(this.overlap)) {
      [this.start, this.offset, this.overlap, this.rest, this.isBehind] = [0, 0, Buffer.alloc(0), [], true];
      this.lineOffset = 0;
      return onRestart?.();
    }
    const slice = bytes.subarray(this.overlap.length);
    this.version = version;
    this.offset += slice.length;
    this.overlap = Buffer.from(bytes.subarray(-OVERLAP_BYTES));
    this.isBehind = slice.length > 0 && this.offset < stats.size;
    this.takeLines(slice, take);
    if (!this.isBehind && this.rest.length > 0) this.takeUnendedLine(take);
  }

  private takeLines(slice: Buffer, take: (value: T) => void): void {
    let from = 0;
    for (let end; (end = slice.indexOf(NEWLINE, from)) >= 0; from = end + 1) {
      const joined = from === 0 && Buffer.concat([...this.rest.splice(0), slice.subarray(0, end)]);
      const value = joined ? this.valueIn(joined, 0, joined.length) : this.valueIn(slice, from, end);
      this.lineOffset = this.offset - slice.length + end + 1;
      if (value) take(value);
    }
    if (from < slice.length) this.rest.push(slice.subarray(from));
  }

  private takeUnendedLine(take: (value: T) => void): void {
    const line = Buffer.concat(this.rest);
    const value = this.valueIn(line, 0, line.length);
    if (!value) return;
    [this.rest, this.lineOffset] = [[], this.offset];
    take(value);
  }

  private valueIn(bytes: Buffer, from: number, end: number): T | undefined {
    if (this.options.skips?.test(bytes.toString('latin1', from, Math.min(end, from + PEEK_BYTES))))
      return undefined;
    return this.parse(bytes.toString('utf8', from, end), this.lineOffset);
  }

  private bytesFrom(start: number, size: number): Buffer {
    const bytes = Buffer.allocUnsafe(
      Math.max(0, Math.min(this.options.sliceBytes ?? SLICE_BYTES, size - start)),
    );
    const file = openSync(this.path, 'r');
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
    } finally {
      closeSync(file);
    }
  }
}
