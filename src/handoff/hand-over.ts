import { attempt } from '../base/errors';
import { projectRelative } from '../base/paths';
import type { Envelope } from '../hosts/envelope';
import { recall, remember, standIn } from './memory';
import { handoffOf, latestHandoff } from './store';

const AFTER_COMPACTION =
  "The summary of this conversation may have dropped details. This handoff was written before it, and the user's instructions in it still hold.";

/** After a compaction, the session's handoff. On a fresh start, where the last one is. */
export function handOver(event: Envelope): string {
  if (event.payload.agent) return '';
  const { cause } = event.payload;
  const isStart = event.event === 'SessionStart';
  const memory = recall(event);
  const isOwed = cause === 'compact' || memory.isOwedHandoff === true;
  // The agent gets its handoff even where no state can be written.
  if (isStart || isOwed)
    attempt(() =>
      remember(event, {
        open: standIn(event),
        startedAt: memory.startedAt ?? event.receivedAt,
        isOwedHandoff: false,
        failure: undefined,
      }),
    );
  if (isOwed) {
    const handoff = handoffOf(event);
    return handoff ? `${AFTER_COMPACTION}\n\n${handoff.text}` : '';
  }
  const last = isStart && cause !== 'resume' ? latestHandoff(event.projectPath) : undefined;
  if (!last) return '';
  const [path, time] = [projectRelative(event.projectPath, last.path), new Date(last.timeMs).toISOString()];
  return `An earlier session left a handoff at ${time}, in ${path}. Read it if the user wants to go on with that work.`;
}
