import type { Envelope } from '../../../hosts/envelope';
import { sessionOf } from '../../../sessions/store';
import { composeHandoff, type HandoffLimits } from './compose';
import { isFailure } from './failure';
import { goalIn } from './markdown';
import { handoffMemory, seen } from './memory';
import { progressOf } from './status';
import { storedHandoff, storeHandoff } from './store';

/** Writes the session's handoff anew. At the end of a turn, it does so only once the last is `cooldownMinutes` old. */
export function writeHandoff(
  event: Envelope,
  { cooldownMinutes = 0, board }: Pick<HandoffLimits, 'board'> & { cooldownMinutes?: number } = {},
): void {
  // A subagent's turns and compactions are not the session's.
  if (event.payload.agent) return;
  const { project, key } = sessionOf(event);
  const before = handoffMemory.read({ project, key });
  const { cause } = event.payload;
  const session = {
    ...before,
    ...seen(event),
    ...(event.event === 'StopFailure' && isFailure(cause) && { failure: cause, failedAt: event.receivedAt }),
    ...(event.event === 'Stop' && { failure: undefined, failedAt: undefined }),
    ...(event.event === 'PreCompact' && { isOwedHandoff: true }),
  };
  // The host may kill this hook at any point. Readers make the handoff and the announcement from this one write.
  handoffMemory.write({ project, key }, session);
  const last = event.event === 'Stop' && !before.failure ? storedHandoff(project, key) : undefined;
  if (last && goalIn(last.text) && Date.now() - last.writtenMs < cooldownMinutes * 60_000) return;
  const progress = progressOf(session);
  storeHandoff(project, key, composeHandoff(session, progress, { board }), progress);
}
