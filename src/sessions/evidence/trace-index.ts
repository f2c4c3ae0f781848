import { createReadStream } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { MEGABYTE } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { jsonValue } from '../../formats/json';
import { asFields } from '../../platform/unknown';
import type { Trace } from '../../hosts/traces';
import { SOURCES, traceKey, type SourceId } from './sources';

export const DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Of each source, the newest files up to this size are read. */
const MAX_BYTES: Partial<Record<SourceId, number>> = { log: 4 * MEGABYTE };
const USUAL_MAX_BYTES = 200 * MEGABYTE;
const NEWLINE = 0x0a;

/** What a project's transcripts and logs hold, by `traceKey`. It reads each byte once, and keeps nothing on disk. */
export class TraceIndex {
  private readonly byKey = new Map<string, Trace[]>();
  private readonly offsets = new Map<string, number>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly project: string,
    private readonly environment: Environment,
  ) {}

  /** The earliest first. */
  of(keys: readonly string[]): Trace[] {
    return keys.flatMap((key) => this.byKey.get(key) ?? []).sort((a, b) => a.timeMs - b.timeMs);
  }

  /** Reads what has been added, and says whether there was anything. */
  async refresh(): Promise<boolean> {
    const before = this.seen.size;
    for (const source of Object.keys(SOURCES) as SourceId[]) {
      const paths = await SOURCES[source].files(this.project, this.environment);
      const files = await Promise.all(
        paths.map(async (path) => ({ path, stats: await lstat(path).catch(() => undefined) })),
      );
      let room = MAX_BYTES[source] ?? USUAL_MAX_BYTES;
      for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
        if (!stats?.isFile() || room <= 0 || Date.now() - stats.mtimeMs > DAYS * DAY_MS) continue;
        const start = this.offsets.get(path) ?? Math.max(0, stats.size - room);
        room -= stats.size;
        if (start < stats.size) await this.read(source, path, start).catch(() => undefined);
      }
    }
    return this.seen.size > before;
  }

  /** A last line without its end is still being written, and is left for the next time. */
  private async read(source: SourceId, path: string, start: number): Promise<void> {
    let [offset, pending] = [start, [] as Buffer[]];
    for await (const chunk of createReadStream(path, {
      start,
      highWaterMark: MEGABYTE,
    }) as AsyncIterable<Buffer>) {
      const end = chunk.lastIndexOf(NEWLINE) + 1;
      if (end > 0) {
        const whole = Buffer.concat([...pending, chunk.subarray(0, end)]);
        for (const line of whole.toString().split('\n')) this.add(source, line);
        this.offsets.set(path, (offset += whole.length));
        pending = [];
      }
      pending.push(chunk.subarray(end));
    }
  }

  private add(source: SourceId, line: string): void {
    if (!SOURCES[source].marker.test(line)) return;
    for (const trace of SOURCES[source].read(asFields(jsonValue(line.trim())))) {
      const key =
        trace.kind === 'hook'
          ? traceKey(source, 'hook', trace.event, trace.label)
          : traceKey(source, trace.kind, trace.name);
      // A forked session repeats the records of the one that it came from.
      const identity = `${key} ${('id' in trace && trace.id) || JSON.stringify(trace)}`;
      if (!(Date.now() - trace.timeMs < DAYS * DAY_MS) || this.seen.has(identity)) continue;
      this.seen.add(identity);
      if (!this.byKey.has(key)) this.byKey.set(key, []);
      this.byKey.get(key)?.push(trace);
    }
  }
}
