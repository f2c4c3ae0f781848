import type { Envelope } from '../../../hosts/envelope';
import { attempt } from '../../../platform/errors';
import { projectRelative } from '../../../platform/paths';
import { keyOf, sessionOf } from '../../../sessions/store';
import { handoffMemory, seen } from './memory';
import { handoffs, handoffSources, type Handoff } from './read';

/** The hook answers within 1.5 s. */
const TIME_ALLOWED_MS = 1000;

const AFTER_COMPACTION =
  "The summary of this conversation may have dropped details. This handoff is made from the conversation itself, and the user's instructions in it still hold.";

/** After a compaction, the session's handoff. On a fresh start, where the last one is. */
export function handOver(event: Envelope, finishInBackground: (handoff: Handoff) => void): string {
  if (event.payload.agent) return '';
  const limits = { deadlineMs: Date.now() + TIME_ALLOWED_MS };
  const { projectPath: project, payload } = event;
  const isStart = event.event === 'SessionStart';
  const memory = handoffMemory.read(sessionOf(event));
  const isOwed = payload.cause === 'compact' || memory.isOwedHandoff === true;
  // The agent gets its handoff even where no state can be written.
  if (isStart || isOwed)
    attempt(() =>
      handoffMemory.update(sessionOf(event), {
        ...(!(isOwed && memory.last?.event === 'PreCompact' && payload.cause !== 'resume') && seen(event)),
        startedAt: memory.startedAt ?? event.receivedAt,
        isOwedHandoff: false,
        failure: undefined,
        failedAt: undefined,
      }),
    );
  if (!isOwed && (!isStart || payload.cause === 'resume')) return '';
  // Its own after a compaction, and else another's.
  const sources = handoffSources(project).filter(({ key }) => (key === keyOf(event)) === isOwed);
  const [handoff] = handoffs(project, limits, sources);
  if (!handoff) return '';
  if (handoff.outdated === 'text') finishInBackground(handoff);
  const path = projectRelative(project, handoff.path);
  if (isOwed && handoff.outdated !== 'text') return `${AFTER_COMPACTION}\n\n${handoff.text}`;
  const pointer = isOwed
    ? `The summary of this conversation may have dropped details. Read the user's instructions in ${path}.`
    : `An earlier session left a handoff at ${new Date(handoff.timeMs).toISOString()}, in ${path}. Read it if the user wants to go on with that work.`;
  return handoff.outdated
    ? `${pointer} That file is not up to date yet, so confirm its instructions with the user before you act on them.`
    : pointer;
}
