import { lstatSync } from 'node:fs';
import { EVENT_NAMES, type Envelope, type Failure } from '../../../hosts/envelope';
import { isHostId } from '../../../hosts/registry';
import { attempt } from '../../../platform/errors';
import { isOwnerOnly } from '../../../platform/state-folder';
import { asFields, asText } from '../../../platform/unknown';
import { hostProcessOf, type HostProcess } from '../../../sessions/host-process';
import { keyOf, SessionStore } from '../../../sessions/store';

/** What the context hooks know of one session. Only they write it, so no reader can undo what one has saved. */
export interface HandoffState {
  /** The last event that they saw, with no more than it takes to write a handoff. */
  readonly last?: Envelope;
  readonly hostProcess?: HostProcess;
  readonly startedAt?: string;
  /** Why and when the last turn was cut short, if a hook has heard of it. */
  readonly failure?: Failure;
  readonly failedAt?: string;
  /** Set from a compaction until the agent has had its handoff. */
  readonly isOwedHandoff?: boolean;
}

export type SessionRef = HandoffState & { readonly last: Envelope };

export const handoffMemory = new SessionStore<HandoffState>('handoff');

/** What to remember of any event. */
export function seen({ payload: { cwd, transcript, cause, hostPid }, ...event }: Envelope): SessionRef {
  return {
    last: { ...event, payload: { calls: [], cwd, transcript, cause } },
    hostProcess: hostProcessOf(hostPid),
  };
}

/** The sessions that a hook has heard from since that time. */
export function knownSessions(project: string, sinceMs = 0): SessionRef[] {
  return handoffMemory.list(project).flatMap((session) => {
    const stats = attempt(() => lstatSync(handoffMemory.pathOf(session)));
    // Git checks files out for all to read, so a clone cannot bring one that names a transcript of its choice.
    if (!stats || !isOwnerOnly(stats) || stats.mtimeMs < sinceMs) return [];
    // Version 0.1.0 called it `open`.
    const { open, last = open, ...memory } = asFields(handoffMemory.read(session));
    return isEvent(last) && keyOf(last) === session.key
      ? { ...memory, last: { ...last, projectPath: project } }
      : [];
  });
}

function isEvent(value: unknown): value is Envelope {
  const { provider, event, providerRef, receivedAt, payload } = asFields(value);
  const { cwd, transcript = '' } = asFields(payload);
  return (
    isHostId(asText(provider) ?? '') &&
    EVENT_NAMES.some((each) => each === event) &&
    [providerRef, cwd, transcript].every((each) => typeof each === 'string') &&
    Date.parse(asText(receivedAt) ?? '') > 0
  );
}
