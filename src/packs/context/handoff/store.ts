import { lstatSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from '../../../platform/errors';
import { filesMatching } from '../../../platform/list-files';
import { isRedirected, replaceStateFile, statePath } from '../../../platform/state-folder';
import type { Progress } from './status';

const MAX_BYTES = 100_000;
const STAMP = /\n<!-- (.*) -->\n$/;

export interface StoredHandoff {
  readonly text: string;
  /** What it was made from. It is in the same file, so that the two cannot come apart. */
  readonly stamp?: string;
  readonly writtenMs: number;
}

export function stampOf({ status, latest }: Progress): string {
  return `${status}, at byte ${latest?.offset ?? 0} of the transcript`;
}

export function handoffPath(project: string, key: string): string {
  return statePath(project, 'handoffs', `${key}.md`);
}

export function storeHandoff(project: string, key: string, text: string, progress: Progress): void {
  replaceStateFile(project, handoffPath(project, key), `${text}\n<!-- ${stampOf(progress)} -->\n`);
}

/** The file as it is, which may be behind its session. To show a handoff, use read.ts. */
export function storedHandoff(project: string, key: string): StoredHandoff | undefined {
  const path = handoffPath(project, key);
  const stats = attempt(() => lstatSync(path));
  if (!stats?.isFile() || stats.size > MAX_BYTES || isRedirected(project, path)) return undefined;
  const text = readFileSync(path, 'utf8').replace(/^\ufeff|\r(?=\n)/g, '');
  return { text: text.replace(STAMP, ''), stamp: STAMP.exec(text)?.[1], writtenMs: stats.mtimeMs };
}

export function storedKeys(project: string): string[] {
  return filesMatching(statePath(project, 'handoffs'), /^[a-z]+-[\w-]+\.md$/).map((path) =>
    basename(path, '.md'),
  );
}
