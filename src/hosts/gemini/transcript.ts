import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../platform/errors';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import type { TranscriptEvent, TranscriptFormat } from '../transcript';
import { endingOf, SHELL_TOOL, typedPart } from './adapter';

const EDIT_TOOLS = ['replace', 'write_file'];

export const geminiTranscript: TranscriptFormat = {
  // A resumed session goes on in its first file, while hooks are told of one that may never be made.
  files(named, session) {
    const folder = dirname(named);
    const own = attempt(() =>
      readdirSync(folder).filter((name) => name.endsWith(`-${session.slice(0, 8)}.jsonl`)),
    );
    return own?.length ? own.sort().map((name) => join(folder, name)) : [named];
  },

  *read(records) {
    let firstTakenBack: unknown;
    for (const record of records) {
      firstTakenBack ??= record.$rewindTo;
      yield* happeningsIn(record)
        .reverse()
        .filter(({ kind }) => kind !== 'prompt' || firstTakenBack === undefined);
      if (record.id === firstTakenBack) firstTakenBack = undefined;
    }
  },
};

function happeningsIn({ type, content, displayContent, toolCalls, $rewindTo }: Fields): TranscriptEvent[] {
  if ($rewindTo) return [{ kind: 'rewind' }];
  if (type === 'gemini') return [{ kind: 'answer' }, ...asList(toolCalls).map(asFields).flatMap(callOf)];
  if (type !== 'user') return [];
  const parts = [displayContent ?? content]
    .flat()
    .flatMap((part) => asText(part) ?? asText(asFields(part).text) ?? []);
  const text = typedPart(parts.join('\n'));
  return text && !text.startsWith('<state_snapshot>') ? [{ kind: 'prompt', text }] : [];
}

/** The host writes a call again each time that its status changes. */
function callOf({ id, name, args, status, result }: Fields): TranscriptEvent[] {
  if (typeof id !== 'string' || typeof name !== 'string' || status !== 'success') return [];
  const { command, file_path: file } = asFields(args);
  const response = asFields(asFields(asFields(asList(result)[0]).functionResponse).response);
  const ending: TranscriptEvent = { kind: 'ending', id, ...endingOf(name, response) };
  if (name === SHELL_TOOL && typeof command === 'string') return [{ kind: 'command', id, command }, ending];
  return EDIT_TOOLS.includes(name) && typeof file === 'string'
    ? [{ kind: 'edit', id, files: [file] }, ending]
    : [];
}
