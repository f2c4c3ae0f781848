import { asFields, asList, asNumber, asText, type Fields } from '../../platform/unknown';
import type { TranscriptEvent, TranscriptFormat } from '../transcript';
import { failureIn } from './adapter';
import { verdictOf } from './verdicts';

export const codexTranscript: TranscriptFormat = {
  *read(records) {
    let takenBack = 0;
    for (const { payload } of records) {
      const record = asFields(payload);
      if (record.type === 'thread_rolled_back') takenBack += asNumber(record.num_turns) ?? 0;
      for (const transcriptEvent of happeningsIn(record).reverse()) {
        if (transcriptEvent.kind === 'prompt' && takenBack > 0) takenBack--;
        else yield transcriptEvent;
      }
    }
  },
};

function happeningsIn(record: Fields): TranscriptEvent[] {
  if (record.type === 'thread_rolled_back') return [{ kind: 'rewind' }];
  if (record.type === 'task_complete') {
    const message = asText(asFields(record.error).message);
    return [message ? { kind: 'failure', failure: failureIn(message) } : { kind: 'answer' }];
  }
  if (record.type !== 'item_completed') return [];
  const item = asFields(record.item);
  const verdict = verdictOf(record);
  if (verdict) return [callOf(item, verdict.id), { ...verdict, kind: 'ending' }];
  if (item.type !== 'UserMessage') return [];
  const text = asList(item.content)
    .flatMap((part) => asText(asFields(part).text) ?? [])
    .join('\n');
  return text ? [{ kind: 'prompt', text }] : [];
}

function callOf({ type, changes, command }: Fields, id: string): TranscriptEvent {
  return type === 'FileChange'
    ? { kind: 'edit', id, files: Object.keys(asFields(changes)) }
    : { kind: 'command', id, command: asText(asList(command).at(-1)) ?? '' };
}
