// What hooks remember about a session from one event to the next.
import { basename } from 'node:path';
import type { Envelope } from '../hosts/envelope';
import { filesMatching } from '../platform/list-files';
import {
  isRedirected,
  readStateJson,
  removeStateFile,
  sessionKey,
  statePath,
  writeStateJson,
} from '../platform/state-folder';
import { asFields } from '../platform/unknown';

/** A host runs the hooks of one event at the same time, so each part has a file of its own and needs no lock. */
const PARTS = {
  tasks: { folder: 'sessions', ending: '.json' },
  handoff: { folder: 'sessions', ending: '.context.json' },
  start: { folder: 'sessions', ending: '.workflow.json' },
  overflow: { folder: 'sessions', ending: '.rest.md' },
  // Listed at every prompt, so it is kept apart from the files of past sessions.
  running: { folder: 'workflow/sessions', ending: '.json' },
} as const;

export interface SessionAddress {
  readonly project: string;
  readonly key: string;
}

export function keyOf({ provider, providerRef }: Envelope): string {
  return sessionKey(provider, providerRef);
}

export function sessionOf(event: Envelope): SessionAddress {
  return { project: event.projectPath, key: keyOf(event) };
}

export function storeFolders(project: string): string[] {
  return [...new Set(Object.values(PARTS).map(({ folder }) => statePath(project, folder)))];
}

/** One part of each session's state. A file that is missing or damaged reads as empty. */
export class SessionStore<T extends object> {
  constructor(private readonly part: keyof typeof PARTS) {}

  read(session: SessionAddress): Partial<T> {
    return asFields(readStateJson(this.pathOf(session))) as Partial<T>;
  }

  write(session: SessionAddress, state: T): void {
    writeStateJson(session.project, this.pathOf(session), state);
  }

  update(session: SessionAddress, change: Partial<T>): void {
    writeStateJson(session.project, this.pathOf(session), { ...this.read(session), ...change });
  }

  remove(session: SessionAddress): void {
    removeStateFile(session.project, this.pathOf(session));
  }

  /** The sessions that have this part. */
  list(project: string): SessionAddress[] {
    const { folder, ending } = PARTS[this.part];
    const paths = filesMatching(
      statePath(project, folder),
      new RegExp(`^[\\w-]+${ending.replaceAll('.', '\\.')}$`),
    );
    if (paths.length === 0 || isRedirected(project, statePath(project, folder))) return [];
    return paths.map((path) => ({ project, key: basename(path, ending) }));
  }

  pathOf({ project, key }: SessionAddress): string {
    const { folder, ending } = PARTS[this.part];
    return statePath(project, folder, key + ending);
  }
}
