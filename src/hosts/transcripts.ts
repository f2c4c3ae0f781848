import { statSync, type Stats } from 'node:fs';
import { attempt } from '../platform/errors';
import { linesFromEnd } from '../platform/lines';
import { asFields, asText, type Fields } from '../platform/unknown';
import type { Envelope } from './envelope';
import { PROFILES } from './generated/profiles';
import type { TranscriptEvent } from './transcript';

const MAX_BYTES_READ = 512 * 1024 * 1024;
/** The others are the host's own notes, which it may add at any time. */
const CONVERSATION = ['prompt', 'answer', 'call', 'result', 'rewind', 'failure'];

/** The last thing that has happened in a session. */
export interface Latest {
  readonly transcriptEvent: TranscriptEvent;
  readonly timeMs?: number;
  /** Where its record starts, in bytes. Unlike the file's size, it stays as it is when the host adds notes of its own. */
  readonly offset: number;
}

/** What was said and done in an event's session, the latest first. `onRecord` sees each record as it is read. */
export function* transcriptEventsOf(
  event: Envelope,
  onRecord?: (record: Fields, line: string) => void,
): Generator<TranscriptEvent> {
  function* records(): Generator<Fields> {
    for (const file of filesOf(event).toReversed()) {
      for (const line of linesFromEnd(file, MAX_BYTES_READ)) {
        const record = asFields(attempt((): unknown => JSON.parse(line.trim() || '{}')));
        onRecord?.(record, line);
        yield record;
      }
    }
  }
  const format = PROFILES[event.provider].transcript;
  if (!format) return;
  function* reversed(): Generator<TranscriptEvent> {
    for (const record of records())
      if (format && !format.agentOf?.(record)) yield* format.events(record).reverse();
  }
  for (const each of format.fromEnd?.(records()) ?? reversed())
    if (CONVERSATION.includes(each.kind) && !(each.kind === 'result' && each.isLate)) yield each;
}

export function latestTranscriptEvent(event: Envelope): Latest | undefined {
  let offset = statsOf(event).reduce((sum, { size }) => sum + size + 1, 0);
  let time: unknown;
  const [transcriptEvent] = transcriptEventsOf(event, ({ timestamp }, line) => {
    offset -= Buffer.byteLength(line) + 1;
    time = timestamp;
  });
  return transcriptEvent && { transcriptEvent, offset, timeMs: Date.parse(asText(time) ?? '') || undefined };
}

/** When the host last wrote to the transcript, or 0 if there is none. */
export function transcriptTimeMs(event: Envelope): number {
  return Math.max(0, ...statsOf(event).map(({ mtimeMs }) => mtimeMs));
}

function statsOf(event: Envelope): Stats[] {
  return filesOf(event).flatMap((file) => attempt(() => statSync(file)) ?? []);
}

function filesOf({ provider, providerRef, payload: { transcript } }: Envelope): string[] {
  const format = PROFILES[provider].transcript;
  return transcript && format ? (format.files?.(transcript, providerRef) ?? [transcript]) : [];
}
