import { lstatSync } from 'node:fs';
import { newestFirst } from '../base/list-files';
import { readStateJson, sessionKey, statePath, writeStateJson } from '../base/state-folder';
import { asFields } from '../base/unknown';
import type { Envelope, Failure } from '../hosts/envelope';

/** What the context hooks of one session tell each other. */
export interface Memory {
  /** An event of the session, with no more than it takes to write a handoff. Unset once the session has ended. */
  readonly open?: Envelope;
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

/** An event that stands for the session which was active last, if that one is still open. */
export function lastOpenSession(project: string): Envelope | undefined {
  const folder = statePath(project, 'sessions');
  const [latest] = newestFirst(folder, /\.context\.json$/);
  const { open }: Memory = asFields(latest && isOwnStateFile(latest) ? readStateJson(latest) : undefined);
  return open && { ...open, projectPath: project, receivedAt: new Date().toISOString() };
}

export function standIn({ payload: { cwd, transcript }, ...event }: Envelope): Envelope {
  return { ...event, event: 'UserPromptSubmit', payload: { calls: [], cwd, transcript } };
}

/** Git checks files out for all to read, so a clone cannot bring a note that names a transcript of its choice. */
function isOwnStateFile(path: string): boolean {
  return process.platform === 'win32' || (lstatSync(path).mode & 0o077) === 0;
}

function pathOf({ projectPath, provider, providerRef }: Envelope): string {
  return statePath(projectPath, 'sessions', `${sessionKey(provider, providerRef)}.context.json`);
}
