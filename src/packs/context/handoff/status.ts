import { latestTranscriptEvent, transcriptTimeMs, type Latest } from '../../../hosts/transcripts';
import { attempt } from '../../../platform/errors';
import { isKnownToBeGone } from '../../../sessions/host-process';
import { isFailure } from './failure';
import type { SessionRef } from './memory';

/** Why a session stopped: a `label` for lists, and the `reason` that its handoff gives. */
export const STATUSES = {
  rate_limit: {
    label: 'hit a rate limit',
    reason: 'It hit a rate limit (429). The work can go on in another host, or once the limit resets.',
  },
  outage: {
    label: 'stopped by an outage',
    reason:
      "The model's service had an outage (5xx). The work can go on in another host, or once that is over.",
  },
  error: { label: 'stopped by an error', reason: 'A request to the model failed.' },
  ended: { label: 'ended', reason: 'The session ended.' },
  cleared: { label: 'cleared', reason: 'The user cleared the conversation.' },
  killed: {
    label: 'cut off',
    reason: 'Its host is no longer running, and did not report the end of the session.',
  },
  turn_ended: { label: 'turn ended', reason: 'The agent ended its turn. The session may still be open.' },
  compacted: {
    label: 'compacted',
    reason: 'It has not stopped: its context was full, or was compacted on request.',
  },
  open: { label: 'may be open', reason: 'It has reported no end. It is still open, or was cut off.' },
} as const;

export type SessionStatus = keyof typeof STATUSES;

export interface Progress {
  readonly status: SessionStatus;
  /** For a failure, when it happened, however many hooks tell of it. */
  readonly failedAtMs?: number;
  readonly latest?: Latest;
}

/** Where a session stands, by its hooks and its transcript. Either may be behind: hosts kill hooks, and write late. */
export function progressOf(session: SessionRef): Progress {
  const latest = attempt(() => latestTranscriptEvent(session.last));
  return { latest, ...(failureIn(session, latest) ?? { status: statusOf(session, latest) }) };
}

/** Reading a handoff changes nothing that this goes by. */
export function lastActiveMs({ last }: SessionRef): number {
  return Math.max(Date.parse(last.receivedAt), last.event === 'SessionEnd' ? 0 : transcriptTimeMs(last));
}

function failureIn(
  { last, failure, failedAt = last.receivedAt }: SessionRef,
  latest?: Latest,
): Progress | undefined {
  const reportedMs = Date.parse(failedAt);
  if (latest?.transcriptEvent.kind === 'failure') {
    const failedAtMs = latest.timeMs ?? reportedMs;
    const hasRecovered = last.event === 'Stop' && Date.parse(last.receivedAt) > failedAtMs;
    return hasRecovered ? undefined : { status: latest.transcriptEvent.failure, failedAtMs };
  }
  const hasGoneOn = (latest?.timeMs ?? 0) > reportedMs;
  return isFailure(failure) && !hasGoneOn ? { status: failure, failedAtMs: reportedMs } : undefined;
}

function statusOf({ last, hostProcess }: SessionRef, latest?: Latest): SessionStatus {
  if (last.event === 'SessionEnd') return last.payload.cause === 'clear' ? 'cleared' : 'ended';
  if (hostProcess && isKnownToBeGone(hostProcess)) return 'killed';
  // A host may note a turn's answer only after its Stop hooks.
  if (latest?.transcriptEvent.kind !== 'answer' && (latest?.timeMs ?? 0) > Date.parse(last.receivedAt))
    return 'open';
  return last.event === 'Stop' ? 'turn_ended' : last.event === 'PreCompact' ? 'compacted' : 'open';
}
