import { lstatSync, readFileSync } from 'node:fs';
import { attempt, Refusal } from '../base/errors';
import { newestFirst } from '../base/list-files';
import { isRedirected, replaceStateFile, sessionKey, statePath } from '../base/state-folder';
import type { Envelope } from '../hosts/envelope';
import { NO_GOAL } from './markdown';

const MAX_BYTES = 100_000;

export interface StoredHandoff {
  readonly path: string;
  readonly text: string;
  readonly timeMs: number;
  /** Set for a session that was opened and closed again. */
  readonly isEmpty: boolean;
}

export function storeHandoff(event: Envelope, text: string): void {
  replaceStateFile(event.projectPath, pathOf(event), text);
}

export function handoffOf(event: Envelope): StoredHandoff | undefined {
  return handoffAt(event.projectPath, pathOf(event));
}

/** An empty session does not displace the one before it. */
export function latestHandoff(project: string): StoredHandoff | undefined {
  let empty: StoredHandoff | undefined;
  for (const path of newestFirst(statePath(project, 'handoffs'), /^[\w-]+\.md$/)) {
    const handoff = handoffAt(project, path);
    if (handoff && !handoff.isEmpty) return handoff;
    empty ??= handoff;
  }
  return empty;
}

export function requireHandoff(project: string): StoredHandoff {
  const handoff = latestHandoff(project);
  if (handoff) return handoff;
  throw new Refusal('There is no handoff yet. The context pack writes one as a turn or a session ends.');
}

function handoffAt(project: string, path: string): StoredHandoff | undefined {
  const stats = attempt(() => lstatSync(path));
  if (!stats?.isFile() || stats.size > MAX_BYTES || isRedirected(project, path)) return undefined;
  const text = readFileSync(path, 'utf8');
  return { path, text, timeMs: stats.mtimeMs, isEmpty: text.includes(`\n${NO_GOAL}\n`) };
}

function pathOf({ projectPath, provider, providerRef }: Envelope): string {
  return statePath(projectPath, 'handoffs', `${sessionKey(provider, providerRef)}.md`);
}
