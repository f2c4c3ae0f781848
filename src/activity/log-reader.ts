import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { MEGABYTE } from '../base/disk';
import { Refusal } from '../base/errors';
import { parseEntry } from './entry';
import { logPath } from './log-files';
import { Pairing } from './pairing';
import { byStart, type Step } from './step';

const MAX_LOG_BYTES = 256 * MEGABYTE;

/** Follows one session's log, reading each byte once. */
export class LogReader {
  private readonly pairing = new Pairing();
  private readonly path: string;
  private offset = 0;
  /** What follows the last line end: a line that is being written, or is torn. */
  private rest = Buffer.alloc(0);

  constructor(project: string, key: string) {
    this.path = logPath(project, key);
  }

  /** The steps that are new or different since the last call, by their start. The first call gives them all. */
  readChanges(): Step[] {
    const added = this.readAdded();
    if (added.length > 0) {
      const bytes = Buffer.concat([this.rest, added]);
      this.rest = Buffer.from(bytes.subarray(bytes.lastIndexOf('\n') + 1));
      for (const line of bytes.toString().split('\n')) {
        const entry = parseEntry(line);
        if (entry) this.pairing.add(entry);
      }
    }
    return this.pairing.takeChanges().sort(byStart);
  }

  private readAdded(): Buffer {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size > MAX_LOG_BYTES)
      throw new Refusal(`This session's log is over the limit of ${MAX_LOG_BYTES / MEGABYTE} MB.`);
    if (size < this.offset) [this.offset, this.rest] = [0, Buffer.alloc(0)];
    const bytes = Buffer.allocUnsafe(size - this.offset);
    if (bytes.length === 0) return bytes;
    const file = openSync(this.path, 'r');
    try {
      const length = readSync(file, bytes, 0, bytes.length, this.offset);
      this.offset += length;
      return bytes.subarray(0, length);
    } finally {
      closeSync(file);
    }
  }
}
