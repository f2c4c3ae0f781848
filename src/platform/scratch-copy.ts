import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { MEGABYTE } from './disk';
import type { Variables } from './environment';
import { attempt, Refusal } from './errors';
import { repositoryRoot } from './git/folder';
import { mirrorRepository } from './git/mirror';
import { ancestors, isInside, isLink } from './paths';

export const MAX_COPIED_FILES = 2000;
const MAX_COPIED_BYTES = 100 * MEGABYTE;
/** Too large to copy, and needed by the programs that hooks start. */
const DEPENDENCIES = /^(node_modules|vendor|\.?venv)$/;

export interface CopyOptions {
  /** Folders to copy first, in case the project is too large to copy whole. */
  readonly first: readonly string[];
  readonly leftOut: readonly string[];
  readonly variables: Variables;
}

/** A copy of a project in a temp folder, for programs that may write. */
export class ScratchCopy {
  readonly project: string;
  /** Whether the project has more files than were copied. */
  isPartial = false;
  private readonly root = realpathSync.native(mkdtempSync(join(tmpdir(), 'tackle-copy-')));
  private readonly repository?: string;
  /** The original of each file and link, by its path here. */
  private readonly originals = new Map<string, string>();
  private readonly folders: string[] = [];
  private stamps = new Map<string, string>();

  constructor(
    private readonly original: string,
    private readonly options: CopyOptions,
  ) {
    this.repository = repositoryRoot(original);
    const top = this.repository ?? original;
    this.project = join(
      this.root,
      basename(top),
      this.repository ? relative(top, realpathSync.native(original)) : '',
    );
    this.chooseFiles();
  }

  /** Where a path of the project lies here. Any other stays as it is. */
  pathOf(path: string): string {
    return isInside(this.original, path) ? join(this.project, relative(this.original, path)) : path;
  }

  /** Undoes every change. It copies only what has changed since the last time. */
  reset(): void {
    const now = this.readStamps();
    const changed = [...new Set([...now.keys(), ...this.stamps.keys()])].filter(
      (path) => now.get(path) !== this.stamps.get(path),
    );
    if (changed.length === 0 && existsSync(this.project)) return;
    const top = join(this.root, basename(this.repository ?? this.original));
    const git = join(top, '.git');
    for (const path of new Set(changed.map((each) => (isInside(git, each) ? git : each))))
      rmSync(path, { recursive: true, force: true });
    for (const folder of [this.project, ...this.folders]) mkdirSync(folder, { recursive: true });
    for (const [path, original] of this.originals)
      if (now.get(path) !== (this.stamps.get(path) ?? 'missing')) copy(original, path);
    if (this.repository && !existsSync(git)) mirrorRepository(this.repository, top, this.options.variables);
    this.stamps = this.readStamps();
  }

  /** Makes `path` a file of the copy's own, with this content or else the original's. */
  put(path: string, content?: string): void {
    if (!isInside(this.project, path)) throw new Refusal(`${path} is outside the project.`);
    // A write through a link would reach the original.
    const link = ancestors(path).findLast((each) => isInside(this.project, each) && isLink(each));
    if (link) rmSync(link);
    const original = join(this.original, relative(this.project, path));
    if (!existsSync(path) && attempt(() => statSync(original))?.isFile()) copy(original, path);
    if (content === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    // The clock may not have moved since the file was copied.
    this.stamps.set(path, 'written');
  }

  dispose(): void {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Level by level, as configuration and scripts lie near the top. */
  private chooseFiles(): void {
    const { first, leftOut } = this.options;
    const seen = new Set(leftOut);
    const isOwn = (path: string): boolean =>
      isInside(this.original, path) &&
      !relative(this.original, path)
        .split(sep)
        .some((name) => DEPENDENCIES.test(name));
    let bytes = 0;
    for (const start of [...first.filter(isOwn), this.original]) {
      const queue = [start];
      for (const path of queue) {
        const stats = seen.has(path) || basename(path) === '.git' ? undefined : attempt(() => statSync(path));
        seen.add(path);
        if (Math.max(this.originals.size, this.folders.length) === MAX_COPIED_FILES) this.isPartial = true;
        if (this.isPartial) return;
        if (stats?.isDirectory() && this.isCopied(path)) {
          this.folders.push(this.pathOf(path));
          queue.push(...namesIn(path).map((name) => join(path, name)));
        } else if (stats?.isDirectory() || (stats?.isFile() && bytes + stats.size <= MAX_COPIED_BYTES)) {
          this.originals.set(this.pathOf(path), path);
          bytes += stats.size;
        }
      }
    }
  }

  /** Any other folder is linked. */
  private isCopied(folder: string): boolean {
    if (folder === this.original) return true;
    const isCycle =
      isLink(folder) &&
      ancestors(dirname(folder)).some((each) => realpathSync(each) === realpathSync(folder));
    return !DEPENDENCIES.test(basename(folder)) && !isCycle;
  }

  private readStamps(): Map<string, string> {
    const stamps = new Map<string, string>();
    const queue = [this.root];
    for (const path of queue) {
      const stats = attempt(() => lstatSync(path));
      if (stats?.isDirectory()) queue.push(...namesIn(path).map((name) => join(path, name)));
      if (stats && path !== this.root)
        stamps.set(path, stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.size} ${stats.ctimeMs}`);
    }
    return stamps;
  }
}

function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder).sort()) ?? [];
}

/** A file that cannot be read is left out. */
function copy(original: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  attempt(() =>
    statSync(original).isDirectory()
      ? symlinkSync(original, path, 'junction')
      : copyFileSync(original, path, constants.COPYFILE_FICLONE),
  );
}
