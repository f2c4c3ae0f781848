import { readStateJson, sessionKey, statePath, writeStateJson } from '../base/state-folder';
import { asFields } from '../base/unknown';
import type { Envelope, Failure } from '../hosts/envelope';

/** What the context hooks of one session tell each other. */
export interface Memory {
  readonly startedAt?: string;
  readonly turnEndedAt?: string;
  /** Why the last turn was cut short, if it was. */
  readonly failure?: Failure;
  /** Set from a compaction until the agent has had its handoff. */
  readonly isOwedHandoff?: boolean;
}

export function recall(event: Envelope): Memory {
  return asFields(readStateJson(pathOf(event)));
}

export function remember(event: Envelope, change: Memory): void {
  writeStateJson(event.projectPath, pathOf(event), { ...recall(event), ...change });
}

function pathOf({ projectPath, provider, providerRef }: Envelope): string {
  return statePath(projectPath, 'sessions', `${sessionKey(provider, providerRef)}.context.json`);
}
