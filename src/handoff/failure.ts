import { setTimeout } from 'node:timers/promises';
import { statePath, writeStateJson } from '../base/state-folder';
import { asFields, asNumber, asText } from '../base/unknown';
import type { Envelope, Failure } from '../hosts/envelope';
import { happeningsOf } from '../hosts/transcripts';

const FAILURES: readonly Failure[] = ['rate_limit', 'outage', 'error'];
const RETRY_WAITS_MS = [0, 100, 300, 1000];

/** The last time that a host could not reach its model. The editor watches for it. */
export interface Stoppage {
  readonly host: string;
  readonly failure: Failure;
  readonly timeMs: number;
}

/**
 * The event as a StopFailure, if the session has stopped for one. The end of a session may be one too:
 * a host that exits on an error may kill the hook that was to report it, and leave only its transcript.
 */
export async function asFailure(event: Envelope): Promise<Envelope | undefined> {
  const isReport = event.event === 'StopFailure';
  if (isReport && !event.payload.mayRetry) return event;
  for (const wait of isReport ? RETRY_WAITS_MS : event.event === 'SessionEnd' ? [0] : []) {
    await setTimeout(wait);
    const [latest] = happeningsOf(event);
    if (latest?.kind === 'failure')
      return { ...event, event: 'StopFailure', payload: { ...event.payload, cause: latest.failure } };
    // With no transcript, the host's word must do.
    if (isReport && !latest) return event;
  }
  return undefined;
}

export function failureOf({ event, payload }: Envelope): Failure | undefined {
  return event === 'StopFailure' ? FAILURES.find((each) => each === payload.cause) : undefined;
}

export function stoppagePath(project: string): string {
  return statePath(project, 'stoppage.json');
}

export function announce({ projectPath, provider }: Envelope, failure: Failure): void {
  writeStateJson(projectPath, stoppagePath(projectPath), { host: provider, failure, timeMs: Date.now() });
}

export function stoppageIn(value: unknown): Stoppage | undefined {
  const fields = asFields(value);
  const [host, timeMs] = [asText(fields.host), asNumber(fields.timeMs)];
  const failure = FAILURES.find((each) => each === fields.failure);
  return host && timeMs && failure ? { host, failure, timeMs } : undefined;
}
