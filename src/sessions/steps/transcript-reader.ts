import { jsonValue } from '../../formats/json';
import type { StoredSession } from '../../hosts/session-store';
import { timeOf, type CallEvent, type TranscriptEvent, type TranscriptFormat } from '../../hosts/transcript';
import { attempt } from '../../platform/errors';
import { LineReader } from '../../platform/line-reader';
import { lineAt } from '../../platform/lines';
import { redactedLine } from '../../platform/secrets/redact';
import { asFields } from '../../platform/unknown';
import type { Description, Position } from './recorded';
import { Transcript } from './transcript';

interface Line {
  readonly record: unknown;
  readonly offset: number;
}

/** Follows a session's transcripts, reading each byte once. What cannot be read is passed over. */
export class TranscriptReader {
  transcript: Transcript;
  private readonly readers = new Map<string, LineReader<Line>>();

  constructor(
    private readonly format: TranscriptFormat | undefined,
    private readonly describe: (call: CallEvent) => Description,
    private readonly skips = format?.skips,
  ) {
    this.transcript = new Transcript(describe);
  }

  /** Reads on until `deadline` at most, and says whether it reached the end. It starts over if a file was cut. */
  read(files: StoredSession['files'], deadline = Infinity, onRestart?: () => void): boolean {
    for (const { path, agent } of files) {
      const reader = this.readers.get(path) ?? this.open(path);
      const take = ({ record, offset }: Line): void => {
        const fields = asFields(record);
        const events = this.format?.events(fields) ?? [];
        if (events.length === 0) return;
        const [timeMs, position] = [timeOf(fields.timestamp), { path, offset }];
        const owner = agent ?? this.format?.agentOf?.(fields);
        for (const event of events) this.transcript.add(event, timeMs, position, owner);
      };
      const restart = (): void => {
        this.readers.clear();
        this.transcript = new Transcript(this.describe);
      };
      do attempt(() => reader.read((line) => attempt(() => take(line)), restart));
      while (reader.isBehind && this.readers.size > 0 && performance.now() < deadline);
      if (this.readers.size === 0) onRestart?.();
      if (reader.isBehind) return false;
    }
    return true;
  }

  private open(path: string): LineReader<Line> {
    const parse = (line: string, offset: number): Line | undefined => {
      const record = jsonValue(line.trim());
      return record ? { record, offset } : undefined;
    };
    const reader = new LineReader(path, parse, 0, { maxBytes: Infinity, skips: this.skips });
    this.readers.set(path, reader);
    return reader;
  }
}

/** The events of one record, content and all. */
export function eventsAt(position: Position | undefined, format?: TranscriptFormat): TranscriptEvent[] {
  const line = position && attempt(() => lineAt(position.path, position.offset));
  return format?.events(asFields(jsonValue(line?.trim() ?? ''))) ?? [];
}

/** The prompt or the title in a record. */
export function textAt(position: Position | undefined, format?: TranscriptFormat): string | undefined {
  return eventsAt(position, format).find((event) => event.kind === 'prompt' || event.kind === 'title')?.text;
}

/** A prompt as one line. Lists end up in scripts' output and in screenshots, so it has no secret. */
export function headingOf(prompt: string, length: number): string {
  return redactedLine(prompt.slice(0, 10 * length), length);
}
