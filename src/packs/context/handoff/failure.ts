import { setTimeout } from 'node:timers/promises';
import type { Envelope, Failure } from '../../../hosts/envelope';
import { transcriptEventsOf } from '../../../hosts/transcripts';

const FAILURES: readonly Failure[] = ['rate_limit', 'outage', 'error'];
const RETRY_WAITS_MS = [0, 100, 300, 1000];

/**
 * The event as a StopFailure, if the session has stopped for one. The end of a session may be one too:
 * a host that exits on an error may kill the hook that was to report it, and leave only its transcript.
 */
export async function asFailure(event: Envelope): Promise<Envelope | undefined> {
  const isReport = event.event === 'StopFailure';
  if (isReport && !event.payload.mayRetry) return event;
  for (const wait of isReport ? RETRY_WAITS_MS : event.event === 'SessionEnd' ? [0] : []) {
    await setTimeout(wait);
    const [latest] = transcriptEventsOf(event);
    if (latest?.kind === 'failure')
      return { ...event, event: 'StopFailure', payload: { ...event.payload, cause: latest.failure } };
    // With no transcript, the host's word must do.
    if (isReport && !latest) return event;
  }
  return undefined;
}

export function isFailure(cause: unknown): cause is Failure {
  return FAILURES.some((each) => each === cause);
}
