import { attempt } from '../base/errors';
import { linesFromEnd } from '../base/lines';
import { asFields, type Fields } from '../base/unknown';
import { claudeTranscript } from './claude/transcript';
import { codexTranscript } from './codex/transcript';
import type { Envelope, HostId } from './envelope';
import { geminiTranscript } from './gemini/transcript';
import type { Happening, TranscriptFormat } from './transcript';

const FORMATS: Readonly<Record<HostId, TranscriptFormat>> = {
  claude: claudeTranscript,
  codex: codexTranscript,
  gemini: geminiTranscript,
};

const MAX_BYTES_READ = 512 * 1024 * 1024;

/** What has happened in an event's session, the latest first. */
export function happeningsOf({
  provider,
  providerRef,
  payload: { transcript },
}: Envelope): Iterable<Happening> {
  const format = FORMATS[provider];
  return transcript ? format.read(recordsIn(format.files?.(transcript, providerRef) ?? [transcript])) : [];
}

function* recordsIn(files: readonly string[]): Generator<Fields> {
  for (const file of files.toReversed()) {
    for (const line of linesFromEnd(file, MAX_BYTES_READ))
      yield asFields(attempt((): unknown => JSON.parse(line.trim() || '{}')));
  }
}
