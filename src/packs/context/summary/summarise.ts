import { posix } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { grouped } from '../../../platform/grouped';
import { asFields } from '../../../platform/unknown';
import { isExample, isTest } from '../files/kinds';
import { mainFilesOf, readManifest } from '../files/manifests';

const MAX_FOLDERS = 16;
const MAX_ENTRY_POINTS = 8;
/** A folder with more than this share of the files says little, so its subfolders are shown. */
const LARGE_SHARE = 0.3;
const ENTRY_POINT =
  /(?:^|\/)(?:main|__main__|manage|[aw]sgi|Program|Main|\w+Application)\.\w+$|^(?:(?:src|lib|app|public)\/)?(?:index|app|server|cli|lib|extension)\.\w+$|^bin\/[^/]+$/;

export type FileCount = readonly (readonly [name: string, files: number])[];

export interface CoreModule {
  readonly path: string;
  readonly dependents: number;
  readonly exports: readonly string[];
}

export interface ProjectSummary {
  readonly files: number;
  /** Whether there was time for only some of the folders. */
  readonly isPartial?: boolean;
  readonly languages: FileCount;
  readonly folders: FileCount;
  readonly entryPoints: readonly string[];
  readonly modules: readonly CoreModule[];
  /** When the whole index was brought up to date. */
  readonly finishedAt?: number;
}

/** All that can be said without parsing. */
export function summarisePaths(project: string, paths: readonly string[]): ProjectSummary {
  const usual = paths
    .filter(
      (path) =>
        ENTRY_POINT.test(path) &&
        (languageOf(path) ?? path.startsWith('bin/')) &&
        !isTest(path) &&
        !isExample(path),
    )
    .sort((a, b) => a.split('/').length - b.split('/').length);
  return {
    files: paths.length,
    languages: tally(grouped(paths, (path) => [languageOf(path) ?? []].flat())),
    folders: tally(mainFolders(paths))
      .slice(0, MAX_FOLDERS)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
    entryPoints: [...new Set([...declaredEntryPoints(project, paths), ...usual])].slice(0, MAX_ENTRY_POINTS),
    modules: [],
  };
}

function tally(groups: ReadonlyMap<string, readonly string[]>): [string, number][] {
  return Array.from(groups, ([name, paths]): [string, number] => [name, paths.length]).sort(
    (a, b) => b[1] - a[1],
  );
}

function mainFolders(paths: readonly string[]): Map<string, string[]> {
  const below = (folder: string, files: readonly string[]): Map<string, string[]> =>
    grouped(files, (path) => [path.slice(0, path.indexOf('/', folder.length) + 1)].filter(Boolean));
  const folders = below('', paths);
  // A map's loop also visits what is added on the way.
  for (const [folder, files] of folders) {
    if (files.length <= paths.length * LARGE_SHARE || isTest(folder)) continue;
    for (const [subfolder, inside] of below(folder, files)) {
      if (inside.length === files.length) folders.delete(folder);
      folders.set(subfolder, inside);
    }
  }
  return folders;
}

function declaredEntryPoints(project: string, paths: readonly string[]): string[] {
  const { bin } = readManifest(project, 'package.json');
  return [...mainFilesOf(project, '.'), bin, ...Object.values(asFields(bin))]
    .flatMap((path) => (typeof path === 'string' ? posix.normalize(path) : []))
    .filter((path) => paths.includes(path));
}
