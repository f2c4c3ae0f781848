// What a transcript holds of one call. It is read when it is shown, and must reach no log, cache or export.
import { resolve } from 'node:path';
import type { CallEvent, ResultEvent, TranscriptFormat } from '../../hosts/transcript';
import { clip } from '../../platform/text';
import { asText } from '../../platform/unknown';
import { loggedName } from '../activity/metadata';
import { changeOf } from './changes';
import type { RecordedCall } from './recorded';
import type { StepContent } from './shown';
import { eventsAt } from './transcript-reader';

const MAX_TEXT = 200_000;

export interface CallRecords {
  readonly call?: CallEvent;
  readonly results: readonly ResultEvent[];
  /** What each of its hooks said. */
  readonly messages: readonly (string | null)[];
}

export function recordsOf({ id, positions }: RecordedCall, format?: TranscriptFormat): CallRecords {
  const events = positions.flatMap((position) => eventsAt(position, format));
  return {
    call: events.filter((event) => event.kind === 'call').find((event) => event.id === id),
    results: events.filter((event) => event.kind === 'result').filter((event) => event.id === id),
    messages: events.flatMap((event) =>
      event.kind === 'hook' && event.call === id ? [shown(event.message)] : [],
    ),
  };
}

/** `folder` is where the session started. */
export function contentOf(
  { call, results, messages }: CallRecords,
  project: string,
  folder: string,
): StepContent {
  const [first, ...later] = results.filter(({ output }) => output);
  const outputs = first?.outcome === 'background' ? [first, ...later] : [first];
  const made = results.flatMap((result) => result.edits?.() ?? []);
  const isDone = results.length > 0 && results.every(({ outcome }) => outcome === 'ok');
  const edits = !isDone ? [] : made.length > 0 ? made : (call?.edits?.() ?? []);
  return {
    input: call ? shown(inputOf(call)) : null,
    output: shown([...new Set(outputs.map((result) => result?.output))].join('\n\n')),
    reason: shown(results.find(({ reason }) => reason)?.reason?.trim()),
    changes: edits.map((edit) =>
      changeOf(edit, loggedName(project, resolve(folder, call?.cwd ?? '.', edit.path))),
    ),
    hookMessages: messages,
  };
}

function inputOf({ command, input, files }: CallEvent): string {
  const [only, ...others] = Object.values(input);
  if (only === undefined) return files.join('\n');
  return command ?? (others.length === 0 ? asText(only) : undefined) ?? JSON.stringify(input, null, 2);
}

function shown(text: string | undefined): string | null {
  return text ? clip(text, MAX_TEXT) : null;
}
