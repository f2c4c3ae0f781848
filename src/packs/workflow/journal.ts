// A task is marked done before its checks run. This note outlives a process that is killed amid them.
import { statSync, utimesSync } from 'node:fs';
import { attempt } from '../../platform/errors';
import { hasExited, processSpace } from '../../platform/pid';
import { readStateJson, removeStateFile, writeStateJson } from '../../platform/state-folder';
import { asFields } from '../../platform/unknown';
import type { WorkflowEvent } from './event';
import { filesIn, workflowPath } from './state';

const HEARTBEAT_MS = 2000;
/** For a process that cannot be seen, as in a sandbox. */
const MAX_SILENCE_MS = 30_000;

/** A commit that has been handed to git. */
export interface PendingCommit {
  readonly root: string;
  readonly parent?: string;
  readonly task: string;
  readonly timeMs: number;
}

export interface JournalEntry {
  /** 0, once the process is known to have ended. */
  readonly pid: number;
  readonly space: string;
  /** The ends of tasks, stories and epics that have yet to pass. */
  readonly events: readonly WorkflowEvent[];
  readonly commit?: PendingCommit;
}

export class Journal {
  private readonly path: string;
  private entry: JournalEntry = { pid: process.pid, space: processSpace(), events: [] };
  private readonly heartbeat: NodeJS.Timeout;
  private isIndexBehind = false;

  constructor(private readonly project: string) {
    this.path = workflowPath(project, 'journal', `${Date.now()}-${process.pid}.json`);
    const touch = (): void => attempt(() => utimesSync(this.path, new Date(), new Date()));
    this.heartbeat = setInterval(touch, HEARTBEAT_MS).unref();
  }

  note(change: Partial<JournalEntry>): void {
    writeStateJson(this.project, this.path, (this.entry = { ...this.entry, ...change }));
  }

  /** Leaves it to the next command to bring git's index up to the commit. */
  keepCommit(): void {
    this.isIndexBehind = true;
  }

  close(): void {
    clearInterval(this.heartbeat);
    if (this.isIndexBehind) this.note({ events: [], pid: 0 });
    else removeStateFile(this.project, this.path);
  }
}

/** Those of other processes. */
export function journalsIn(project: string): (JournalEntry & { path: string; isAbandoned: boolean })[] {
  return filesIn(project, 'journal').flatMap((path) => {
    const entry = asFields(readStateJson(path)) as Partial<JournalEntry>;
    const { pid = 0, space = '', events = [], commit } = entry;
    const silenceMs = Date.now() - (attempt(() => statSync(path).mtimeMs) ?? Date.now());
    const isVisible = space === processSpace();
    const isAbandoned =
      !pid || (isVisible && hasExited(pid)) || silenceMs > (isVisible ? 10 : 1) * MAX_SILENCE_MS;
    if (isVisible && pid === process.pid && silenceMs < MAX_SILENCE_MS) return [];
    return { pid, space, events, commit, path, isAbandoned };
  });
}
