import { posix } from 'node:path';
import { isProductCode } from '../files/kinds';
import { readSource, readText } from '../files/read';
import { dependents, importsIn, type Imports } from '../graph/imports';
import { grouped } from '../grouped';
import { termsOf } from '../search/terms';
import type { Entry } from '../store/entry';
import type { Index } from '../store/update';
import { likelyImports, outlineOf } from '../syntax/outline';
import type { CoreModule } from './summarise';

const MAX_MODULES = 12;
const MAX_EXPORTS = 6;
const MAX_USERS = 50;
const SAMPLE_SIZE = 400;
const MAX_LIKELY_MODULES = 8;

interface Imported extends Omit<CoreModule, 'exports'> {
  readonly files: readonly string[];
}

/** The modules that most files import, with the exports that those name most. */
export function coreModules(index: Index): CoreModule[] {
  const imports = importsIn(index);
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  return mostImported(imports, MAX_MODULES).map(({ files, ...module }) => {
    const users = index.entries.filter(({ path }) => imports.get(path)?.has(files[0] ?? ''));
    const names = files.flatMap((path) => entries.get(path)?.exports ?? []);
    return { ...module, exports: mostUsed(names, users.slice(0, MAX_USERS)) };
  });
}

/** The same from a sample of the files, in a fraction of a second whatever their number. */
export function likelyCoreModules(project: string, paths: readonly string[]): Promise<CoreModule[]> {
  const sources = paths.filter(isProductCode);
  const step = Math.ceil(sources.length / SAMPLE_SIZE);
  const entries = sources
    .filter((_, index) => index % step === 0)
    .map((path) => ({ path, imports: likelyImports(path, readText(project, path) ?? '') }));
  return Promise.all(
    mostImported(importsIn({ project, paths, entries }), MAX_LIKELY_MODULES).map(
      async ({ files: [file = ''], ...module }) => {
        const { exports } = await outlineOf(file, readSource(project, file) ?? '');
        return { ...module, exports: exports.slice(0, MAX_EXPORTS) };
      },
    ),
  );
}

function mostImported(imports: Imports, limit: number): Imported[] {
  const counts = dependents(imports);
  // Go and C# import a folder as a whole.
  const moduleOf = (path: string): string[] => [/\.(?:go|cs)$/.test(path) ? `${posix.dirname(path)}/` : path];
  return [...grouped([...counts.keys()].filter(isProductCode).sort(), moduleOf)]
    .map(([path, files]) => ({ path, files, dependents: counts.get(files[0] ?? '') ?? 0 }))
    .sort((a, b) => b.dependents - a.dependents)
    .slice(0, limit);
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
