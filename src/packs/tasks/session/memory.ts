import { readStateJson, sessionKey, statePath, writeStateJson } from '../../../platform/state-folder';
import { asFields } from '../../../platform/unknown';
import type { Snapshot } from '../../../platform/git/working-tree';
import type { Envelope } from '../../../hosts/envelope';

/** What the hooks of one session tell each other. */
export interface Memory {
  /** The files as the session found them, and when. */
  readonly start?: { readonly snapshot: Snapshot; readonly time: string };
  /** The tasks and files that have been pointed out, and are not to be again. */
  readonly told?: readonly string[];
  /** What the user saw when the turn ended, and the agent has yet to hear. */
  readonly forAgent?: { readonly ids: readonly string[]; readonly files: readonly string[] };
}

export function recall(event: Envelope): Memory {
  return asFields(readStateJson(pathOf(event)));
}

export function remember(event: Envelope, memory: Memory): void {
  writeStateJson(event.projectPath, pathOf(event), memory);
}

function pathOf({ projectPath, provider, providerRef }: Envelope): string {
  return statePath(projectPath, 'sessions', `${sessionKey(provider, providerRef)}.json`);
}
