import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { jsonValue } from '../../formats/json';
import { MEGABYTE } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { LineReader } from '../../platform/line-reader';
import { asFields } from '../../platform/unknown';
import { SOURCES, traceKey, type SourceId, type Trace } from './sources';

export const DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Of each source, the newest files up to this size are read. */
const MAX_BYTES: Partial<Record<SourceId, number>> = { log: 4 * MEGABYTE };
const USUAL_MAX_BYTES = 200 * MEGABYTE;

export function isRecent(timeMs: number): boolean {
  return Date.now() - timeMs < DAYS * DAY_MS;
}

/** What a project's transcripts and logs hold, by `traceKey`. It reads each byte once, and keeps nothing on disk. */
export class TraceIndex {
  private readonly byKey = new Map<string, Trace[]>();
  private readonly readers = new Map<string, LineReader<unknown>>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly project: string,
    private readonly environment: Environment,
  ) {}

  /** Whether no transcript or log was found. */
  get isEmpty(): boolean {
    return this.readers.size === 0;
  }

  /** The earliest first. */
  of(keys: readonly string[]): Trace[] {
    return keys.flatMap((key) => this.byKey.get(key) ?? []).sort((a, b) => a.timeMs - b.timeMs);
  }

  /** Reads what has been added, and says whether there was anything. */
  async refresh(): Promise<boolean> {
    const before = this.seen.size;
    for (const source of Object.keys(SOURCES) as SourceId[]) {
      const paths = SOURCES[source].files(this.project, this.environment);
      const files = await Promise.all(
        paths.map(async (path) => ({ path, stats: await lstat(path).catch(() => undefined) })),
      );
      let room = MAX_BYTES[source] ?? USUAL_MAX_BYTES;
      for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
        if (!stats?.isFile() || room <= 0 || !isRecent(stats.mtimeMs)) continue;
        await this.read(source, path, stats, room).catch(() => undefined);
        room -= stats.size;
      }
    }
    return this.seen.size > before;
  }

  /** What was read stays when a file is cut or replaced, and `seen` keeps it from counting twice. */
  private async read(source: SourceId, path: string, stats: Stats, maxBytes: number): Promise<void> {
    const parse = (line: string): unknown => SOURCES[source].marker.test(line) && jsonValue(line.trim());
    const reader = this.readers.get(path) ?? new LineReader(path, parse, Math.max(0, stats.size - maxBytes));
    this.readers.set(path, reader);
    do {
      // The editor gets its turn between slices.
      await setImmediate();
      reader.read((record) => this.add(source, record), undefined, stats);
    } while (reader.isBehind);
  }

  private add(source: SourceId, record: unknown): void {
    for (const trace of SOURCES[source].read(asFields(record))) {
      const key =
        trace.kind === 'hook'
          ? traceKey(source, 'hook', trace.event, trace.label)
          : traceKey(source, trace.kind, trace.name);
      // A forked session repeats the records of the one that it came from.
      const identity = `${key} ${('id' in trace && trace.id) || JSON.stringify(trace)}`;
      if (!isRecent(trace.timeMs) || this.seen.has(identity)) continue;
      this.seen.add(identity);
      if (!this.byKey.has(key)) this.byKey.set(key, []);
      this.byKey.get(key)?.push(trace);
    }
  }
}
