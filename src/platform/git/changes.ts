import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors';
import { ancestors } from '../paths';
import { committedSince } from './status';
import { WorkingTree } from './working-tree';

const MAX_FILES_WITHOUT_GIT = 20_000;
/** What a walk without git leaves out: hidden, installed or built. */
export const SKIPPED_NAMES = /^(\..*|node_modules|vendor|dist|build|target|venv|__pycache__)$/;

export interface ChangedFile {
  readonly path: string;
  /** Of its last change. For a file that is gone, of its folder's. */
  readonly timeMs: number;
  readonly isGone: boolean;
  /** Without git, every file is. */
  readonly isUncommitted: boolean;
  readonly committedMs?: number;
}

/** The uncommitted files, and those that were committed on top of `since`. Without git, those written since then. */
export function changedFiles(
  folder: string,
  since: { timeMs: number; commit?: string },
  { status } = new WorkingTree(folder),
): ChangedFile[] {
  const dirty = new Set(status?.dirty ?? allFiles(folder));
  const committed =
    status && status.head !== since.commit ? committedSince(folder, since.commit, since.timeMs) : undefined;
  return [...new Set([...dirty, ...(committed?.keys() ?? [])])]
    .sort()
    .map((path) => {
      const timeMs = changeTime(join(folder, path));
      return {
        path,
        timeMs: timeMs ?? ancestors(join(folder, path)).map(changeTime).find(Boolean) ?? 0,
        isGone: timeMs === undefined,
        isUncommitted: dirty.has(path),
        committedMs: committed?.get(path),
      };
    })
    .filter(({ timeMs }) => status !== undefined || timeMs >= since.timeMs);
}

/** Unlike the time of modification, it also moves with a rename, and no program can set it back. */
function changeTime(path: string): number | undefined {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false }))?.ctimeMs;
}

function allFiles(project: string): string[] {
  const [folders, files] = [[''], [] as string[]];
  for (const folder of folders) {
    for (const entry of attempt(() => readdirSync(join(project, folder), { withFileTypes: true })) ?? []) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!SKIPPED_NAMES.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
    if (files.length + folders.length > MAX_FILES_WITHOUT_GIT) return [];
  }
  return files;
}
