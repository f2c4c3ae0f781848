import { isExample, isTest } from '../files/kinds';
import type { IndexEntry } from '../store/entry';
import type { Index } from '../store/update';
import { SourcePaths } from './paths';
import { resolveImport } from './resolve';

/** For each file, the project's files that it imports. */
export type Imports = ReadonlyMap<string, ReadonlySet<string>>;

export function importsIn(
  {
    project,
    paths,
    entries,
  }: Pick<Index, 'project' | 'paths'> & { entries: readonly Pick<IndexEntry, 'path' | 'imports'>[] },
  sources = new SourcePaths(project, paths),
): Imports {
  return new Map(
    entries.map(({ path, imports }) => [
      path,
      new Set(
        imports.flatMap((module) => resolveImport(sources, path, module)).filter((file) => file !== path),
      ),
    ]),
  );
}

/** For each file, how many others import it, tests and examples aside. */
export function dependents(imports: Imports): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [path, files] of imports) {
    if (isTest(path) || isExample(path)) continue;
    for (const file of files) counts.set(file, (counts.get(file) ?? 0) + 1);
  }
  return counts;
}
