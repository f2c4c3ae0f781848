import { posix } from 'node:path';
import { familyOf, isFolderIndex, isTest, languageOf } from '../files/kinds';
import type { Packages } from '../files/packages';
import { grouped } from '../grouped';

const SOURCE_ENDING = /\.(?:d\.ts|[cm]?[jt]sx?|pyi?|rb|php|rs|java|cs)$/;
const MAX_CANDIDATES = 200;

/** The project's source files, by the names that an import may give them. */
export class SourcePaths {
  private readonly byName: Map<string, string[]>;
  private readonly byEnd: Map<string, string[]>;
  private readonly byFolder: Map<string, string[]>;
  private readonly byFolderEnd: Map<string, string[]>;

  constructor(
    paths: readonly string[],
    private readonly packages: Packages,
  ) {
    const sources = paths.filter(languageOf);
    const namesOf = (path: string): string[] => [
      withoutEnding(path),
      ...(isFolderIndex(path) ? [posix.dirname(path)] : []),
    ];
    const inPackages = sources.filter((path) => /\.(?:go|cs)$/.test(path) && !isTest(path));
    this.byName = grouped(sources, namesOf);
    this.byEnd = grouped(sources, (path) => namesOf(path).flatMap(endsOf));
    this.byFolder = grouped(inPackages, (path) => [posix.dirname(path)]);
    this.byFolderEnd = grouped(inPackages, (path) => endsOf(posix.dirname(path).replaceAll('.', '/')));
  }

  /** The file of this name, relative to the folder that `from` is in. */
  beside(from: string, ...name: string[]): string[] {
    return this.named(from, posix.dirname(from), ...name);
  }

  /** Of the files whose names end so, the one nearest to `from`. */
  ending(from: string, end: string, accepts: (file: string) => boolean = () => true): string[] {
    const files = kin(from, this.byEnd.get(end)).filter(accepts);
    return files.sort((a, b) => sharedStart(from, b) - sharedStart(from, a)).slice(0, 1);
  }

  /** The path that an import names inside one of the project's own packages, in two parts. */
  inPackage(module: string): [folder: string, rest: string] | undefined {
    for (const name of startsOf(module)) {
      const folder = this.packages.get(name);
      if (folder !== undefined) return [folder, module.slice(name.length + 1)];
    }
    return undefined;
  }

  named(from: string, ...name: string[]): string[] {
    return kin(from, this.byName.get(posix.join(...name).replace(/\/$/, ''))).slice(0, 1);
  }

  inFolder(from: string, folder: string): string[] {
    return kin(from, this.byFolder.get(folder));
  }

  inFolderEnding(from: string, end: string): string[] {
    return kin(from, this.byFolderEnd.get(end));
  }

  hasIndex(folder: string): boolean {
    return this.byName.get(folder)?.some(isFolderIndex) ?? false;
  }
}

export function withoutEnding(path: string): string {
  return path.replace(SOURCE_ENDING, '');
}

/** `a/b/c`, `b/c`, `c`. */
export function endsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
}

/** `a/b/c`, `a/b`, `a`. */
export function startsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(0, parts.length - index).join('/'));
}

function kin(from: string, files: readonly string[] = []): string[] {
  const family = familyOf(from);
  return files.slice(0, MAX_CANDIDATES).filter((file) => familyOf(file) === family);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
