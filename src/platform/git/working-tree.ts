import { lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../errors';
import { committedSince, gitStatus, type GitStatus } from './status';

const MAX_FILES_WITHOUT_GIT = 20_000;
const NOT_THE_USERS = /^(\..*|node_modules|vendor|dist|build|target|venv|__pycache__)$/;
const MAX_HASHED_FILE_BYTES = 1024 * 1024;
const MAX_HASHED_FILES = 500;

/** Enough about a moment to tell later which files have changed since, by whatever means. */
export interface Snapshot {
  readonly timeMs: number;
  /** Unset without git. */
  readonly head?: string;
  /** The files that differed from `head`. Without git, all. */
  readonly files: readonly (readonly [path: string, stamp: string, hash?: number | null])[];
}

/** A project's files as they are now. It asks git at most once. */
export class WorkingTree {
  private known?: { status?: GitStatus; files: readonly string[] };

  constructor(private readonly project: string) {}

  snapshot(): Snapshot {
    const { status, files } = this.look();
    return {
      timeMs: Date.now(),
      head: status?.head,
      files: files.map((path, index) => [
        path,
        this.stampOf(path),
        index < MAX_HASHED_FILES ? this.hashOf(path) : undefined,
      ]),
    };
  }

  /** The files that differ from the last commit. Nothing, without git. */
  uncommitted(): readonly string[] | undefined {
    return this.look().status?.dirty;
  }

  /** The same for as long as the commit and each file stay the same. Nothing, without git. */
  fingerprint(): string | undefined {
    const { status, files } = this.look();
    return status && [status.head, ...files.map((path) => `${path} ${this.stampOf(path)}`)].join('\n');
  }

  /** New, changed and deleted files, committed or not. One that was dirty then and has stayed so is not among them. */
  changedSince(then: Snapshot): string[] {
    const { status, files } = this.look();
    // Git has come, gone or failed, so the two lists have nothing in common, and only the clock can tell.
    if ((status === undefined) !== (then.head === undefined)) {
      return files.filter((path) => (this.statsOf(path)?.mtimeMs ?? 0) > then.timeMs).sort();
    }
    const committed =
      then.head && then.head !== status?.head ? committedSince(this.project, then.head, then.timeMs) : [];
    const changed = new Set([...files, ...committed]);
    for (const [path, stamp, hash] of then.files) {
      const isSame = stamp === this.stampOf(path) || (typeof hash === 'number' && hash === this.hashOf(path));
      if (isSame) changed.delete(path);
      else changed.add(path);
    }
    return [...changed].sort();
  }

  private look(): { status?: GitStatus; files: readonly string[] } {
    if (this.known) return this.known;
    const status = gitStatus(this.project);
    return (this.known = { status, files: status?.dirty ?? allFiles(this.project) });
  }

  private statsOf(path: string): Stats | undefined {
    return attempt(() => lstatSync(join(this.project, path)));
  }

  private stampOf(path: string): string {
    const stats = this.statsOf(path);
    return stats ? `${stats.size} ${stats.mtimeMs}` : 'gone';
  }

  /** FNV-1a, to tell a file that was only saved again. Loading `node:crypto` would take longer than a hook may. */
  private hashOf(path: string): number | undefined {
    const stats = this.statsOf(path);
    if (!stats?.isFile() || stats.size > MAX_HASHED_FILE_BYTES) return undefined;
    return attempt(() => readFileSync(join(this.project, path)))?.reduce(
      (hash, byte) => Math.imul(hash ^ byte, 0x01000193),
      0x811c9dc5,
    );
  }
}

function allFiles(project: string): string[] {
  const [folders, files] = [[''], [] as string[]];
  for (const folder of folders) {
    for (const entry of attempt(() => readdirSync(join(project, folder), { withFileTypes: true })) ?? []) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!NOT_THE_USERS.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
    if (files.length + folders.length > MAX_FILES_WITHOUT_GIT) return [];
  }
  return files;
}
