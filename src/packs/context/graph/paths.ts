import { posix } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { grouped } from '../../../platform/grouped';
import { familyOf, importsPackages, isDeclaration, isFolderIndex, isTest } from '../files/kinds';
import { mainFilesOf, packagesIn } from '../files/manifests';
import { aliasesIn, type Aliases } from './aliases';
import { endsOf, startsOf, withoutEnding } from './names';

const MAX_CANDIDATES = 200;

/** The project's source files, by the names that an import may give them. */
export class SourcePaths {
  readonly aliased: Aliases;
  private readonly packages: Map<string, string>;
  private readonly mainFiles: Map<string, string[]>;
  private readonly byName: Map<string, string[]>;
  private readonly byEnd: Map<string, string[]>;
  private readonly byFolder: Map<string, string[]>;
  private readonly byFolderEnd: Map<string, string[]>;

  constructor(project: string, paths: readonly string[]) {
    const npmFolders = paths
      .filter((path) => posix.basename(path) === 'package.json')
      .map((path) => posix.dirname(path));
    this.aliased = aliasesIn(project, paths);
    this.packages = packagesIn(project, paths);
    this.mainFiles = new Map(npmFolders.map((folder) => [folder, mainFilesOf(project, folder)]));

    // `./cart` is cart.js, and not the cart.d.ts beside it.
    const sources = paths
      .filter(languageOf)
      .sort((a, b) => Number(isDeclaration(a)) - Number(isDeclaration(b)));
    const namesOf = (path: string): string[] => [
      withoutEnding(path),
      ...(isFolderIndex(path) ? [posix.dirname(path)] : []),
    ];
    const inPackages = sources.filter((path) => importsPackages(path) && !isTest(path));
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
    return kin(from, this.byName.get(joined(...name))).slice(0, 1);
  }

  /** What an import of this folder may mean, if it is an npm package. Its `main` is often built from `src`. */
  mainsOf(folder: string): string[] {
    const declared = this.mainFiles.get(joined(folder));
    return declared ? [...declared, posix.join(folder, 'src'), folder, posix.join(folder, 'lib')] : [];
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

function joined(...parts: string[]): string {
  return posix.join(...parts).replace(/\/$/, '');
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
