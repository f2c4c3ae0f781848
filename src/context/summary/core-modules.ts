import { posix } from 'node:path';
import { isExample, isTest } from '../files/kinds';
import { readBytes } from '../files/read';
import { dependents, importsIn } from '../graph/imports';
import { grouped } from '../grouped';
import { termsOf } from '../search/terms';
import { entryOf, type Entry } from '../store/entry';
import type { Index } from '../store/update';
import type { CoreModule } from './summarise';

const MAX_MODULES = 12;
const MAX_EXPORTS = 6;
const MAX_SAMPLED = 50;

/** The modules that most files import, with the exports that those name most. The index may be unfinished. */
export async function coreModules(index: Index): Promise<CoreModule[]> {
  const imports = importsIn(index);
  const counts = dependents(imports);
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  const candidates = [...counts.keys()].filter((path) => !isTest(path) && !isExample(path)).sort();
  // Go and C# import a folder as a whole.
  const modules = [
    ...grouped(candidates, (path) => [/\.(?:go|cs)$/.test(path) ? `${posix.dirname(path)}/` : path]),
  ]
    .map(([path, files]) => ({ path, files, dependents: counts.get(files[0] ?? '') ?? 0 }))
    .sort((a, b) => b.dependents - a.dependents)
    .slice(0, MAX_MODULES);
  return Promise.all(
    modules.map(async ({ files, ...module }) => {
      const own = await Promise.all(
        files.map(async (path) => entries.get(path) ?? entryOf(path, readBytes(index.project, path))),
      );
      const users = index.entries
        .filter(({ path }) => imports.get(path)?.has(files[0] ?? ''))
        .slice(0, MAX_SAMPLED);
      return {
        ...module,
        exports: mostUsed(
          own.flatMap((entry) => entry?.exports ?? []),
          users,
        ),
      };
    }),
  );
}

function mostUsed(names: readonly string[], users: readonly Entry[]): string[] {
  return [...new Set(names)]
    .map((name) => {
      const term = ` ${termsOf(name).at(-1) ?? ''}:`;
      return { name, uses: users.filter(({ terms }) => terms.includes(term)).length };
    })
    .sort((a, b) => b.uses - a.uses)
    .slice(0, MAX_EXPORTS)
    .map(({ name }) => name);
}
