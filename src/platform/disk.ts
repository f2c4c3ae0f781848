import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { attempt, messageOf } from './errors';
import { decode, encodeLike, type TextFile } from './text-file';

export const MEGABYTE = 1024 * 1024;
const MAX_FILE_BYTES = 5 * MEGABYTE;
const VERSION = ['ino', 'size', 'mode', 'mtimeMs', 'ctimeMs'] as const;

export interface Unreadable {
  readonly path: string;
  /** Finishes the sentence "This file …". */
  readonly problem: string;
}

interface CachedPath {
  readonly stats: Stats | undefined;
  content?: TextFile | Unreadable;
  listing?: { readonly names: readonly string[]; readonly subfolders: readonly string[] };
  realPath?: string;
  summary?: { readonly value: unknown; readonly again: () => unknown };
}

interface Search {
  readonly disk: Disk;
  readonly run: (disk: Disk) => unknown;
  result: unknown;
}

/**
 * A read-only view of the disk that remembers every answer, a missing file included, until `refresh`.
 * So a second scan costs no I/O, and it knows exactly which paths a result depends on.
 */
export class Disk {
  private readonly entries: Map<string, CachedPath>;
  private readonly searches: Map<string, Search>;
  /** By the editor's path. Each gives the file under a name, which may be that of a link to it. */
  private readonly unsaved: Map<string, (name: string) => TextFile>;

  /** With `base`, the two share what they have read, and this one starts with a copy of its overlays. */
  constructor(base?: Disk) {
    this.entries = base?.entries ?? new Map<string, CachedPath>();
    this.searches = base?.searches ?? new Map<string, Search>();
    this.unsaved = new Map(base?.unsaved);
  }

  /** Follows links. */
  stat(path: string): Stats | undefined {
    return this.entry(path).stats;
  }

  isFile(path: string): boolean {
    return this.stat(path)?.isFile() ?? false;
  }

  isFolder(path: string): boolean {
    return this.stat(path)?.isDirectory() ?? false;
  }

  realPath(path: string): string {
    return (this.entry(path).realPath ??= attempt(() => realpathSync.native(path)) ?? path);
  }

  /** Whether two paths lead to one file. */
  isSame(a: string, b: string): boolean {
    return a === b || (this.stat(a)?.ino === this.stat(b)?.ino && this.realPath(a) === this.realPath(b));
  }

  list(folder: string): readonly string[] {
    return (this.entry(folder).listing ??= listingOf(folder)).names;
  }

  /** The names of the folders in `folder`, without links to folders. */
  subfolders(folder: string): readonly string[] {
    return (this.entry(folder).listing ??= listingOf(folder)).subfolders;
  }

  /** The same object for as long as the file stays the same, so it can key a cache. */
  read(path: string): TextFile | Unreadable | undefined {
    const entry = this.entry(path);
    return (
      this.unsavedAt(path) ?? (entry.stats && (entry.content ??= readFile(path, entry.stats, MAX_FILE_BYTES)))
    );
  }

  /** Lays an editor's text over a file, as it would be saved. Without a text, the file shows again. */
  overlay(path: string, text: string | undefined): void {
    this.unsaved.delete(path);
    const saved = this.readText(path);
    // What is unreadable on disk stays so, and what is too large to read is too large to check.
    if (!saved || text === undefined || text === saved.text || text.length > MAX_FILE_BYTES) return;
    const byName = new Map<string, TextFile>();
    this.unsaved.set(path, (name) => {
      const file = byName.get(name) ?? decode(name, encodeLike(saved, text));
      byName.set(name, file);
      return file;
    });
  }

  /** Like `read`, for callers to whom an unreadable file is as good as none. */
  readText(path: string): TextFile | undefined {
    const content = this.read(path);
    return content && 'text' in content ? content : undefined;
  }

  /** For a file that changes all the time: it counts as changed only when what `summarise` takes from it does. */
  summary<T>(path: string, maxBytes: number, summarise: (text: string) => T): T {
    const entry = this.entry(path);
    if (!entry.summary) {
      const content = entry.stats && readFile(path, entry.stats, maxBytes);
      const value = summarise(content && 'text' in content ? content.text : '');
      entry.summary = { value, again: () => this.summary(path, maxBytes, summarise) };
    }
    return entry.summary.value as T;
  }

  /**
   * For a search through a whole repository. What it reads is kept apart, so that it does not slow `refresh`,
   * and counts as changed only when the result does.
   */
  search<T>(key: string, run: (disk: Disk) => T): T {
    if (!this.searches.has(key)) {
      const disk = new Disk();
      this.searches.set(key, { disk, run, result: run(disk) });
    }
    return this.searches.get(key)?.result as T;
  }

  /** Brings the searches up to date, and says whether any has another result now. */
  refreshSearches(): boolean {
    let hasChanged = false;
    for (const search of this.searches.values()) {
      if (!search.disk.refresh()) continue;
      const before = search.result;
      search.result = search.run(search.disk);
      hasChanged ||= !isDeepStrictEqual(before, search.result);
    }
    return hasChanged;
  }

  /** Whether `path` has been looked at, and has changed since. */
  isStale(path: string): boolean {
    const entry = this.entries.get(path);
    return entry !== undefined && !isSameVersion(entry.stats, statOf(path));
  }

  /** Forgets what has changed since it was read, and says whether anything has. */
  refresh(): boolean {
    const stale = [...this.entries].filter(([path]) => this.isStale(path));
    for (const [path] of stale) this.entries.delete(path);
    return stale.filter(([path, before]) => !this.answersAsBefore(path, before)).length > 0;
  }

  /** A folder's times change with each file that comes and goes in it, as git's lock does all day. It is watched on. */
  private answersAsBefore(path: string, { stats, listing, summary }: CachedPath): boolean {
    if (summary) return isDeepStrictEqual(summary.again(), summary.value);
    if (!stats?.isDirectory()) return false;
    const now = this.entry(path);
    if (now.stats?.ino !== stats.ino || now.stats.mode !== stats.mode || now.stats.uid !== stats.uid)
      return false;
    return !listing || isDeepStrictEqual(listing, (now.listing ??= listingOf(path)));
  }

  private unsavedAt(path: string): TextFile | undefined {
    for (const [open, named] of this.unsaved) if (this.isSame(open, path)) return named(path);
    return undefined;
  }

  private entry(path: string): CachedPath {
    let entry = this.entries.get(path);
    if (!entry) this.entries.set(path, (entry = { stats: statOf(path) }));
    return entry;
  }
}

/** Wraps a function of a file so that it runs once for each content that the file has. */
export function perContent<T>(compute: (file: TextFile) => T): (file: TextFile) => T {
  const results = new WeakMap<TextFile, { value: T }>();
  return (file) => {
    const result = results.get(file) ?? { value: compute(file) };
    results.set(file, result);
    return result.value;
  };
}

function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

function isSameVersion(a: Stats | undefined, b: Stats | undefined): boolean {
  return VERSION.every((key) => a?.[key] === b?.[key]);
}

function listingOf(folder: string): NonNullable<CachedPath['listing']> {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  const namesOf = (some: typeof entries): string[] => some.map(({ name }) => name).sort();
  return { names: namesOf(entries), subfolders: namesOf(entries.filter((entry) => entry.isDirectory())) };
}

function readFile(path: string, stats: Stats, maxBytes: number): TextFile | Unreadable {
  if (!stats.isFile()) return { path, problem: 'is not a regular file' };
  if (stats.size > maxBytes) return { path, problem: `is over Tackle's limit of ${maxBytes / MEGABYTE} MB` };
  try {
    return decode(path, readFileSync(path));
  } catch (error) {
    return { path, problem: `cannot be read (${messageOf(error)})` };
  }
}
