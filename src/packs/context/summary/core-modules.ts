import { posix } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { likelyImports, outlineOf } from '../../../formats/code/outline';
import { grouped } from '../../../platform/grouped';
import { isDeclaration, isProductCode } from '../files/kinds';
import { readSource, readText } from '../files/read';
import { dependents, importsIn, type Imports } from '../graph/imports';
import { needsIn } from '../graph/needs';
import { mentions, symbolsOf, type IndexEntry } from '../store/entry';
import type { Index } from '../store/update';
import type { CoreModule } from './summarise';

const MAX_MODULES = 12;
const MAX_EXPORTS = 6;
const MAX_USERS = 50;
const SAMPLE_SIZE = 400;
const MAX_LIKELY_MODULES = 8;

interface Imported extends Omit<CoreModule, 'exports'> {
  readonly files: readonly string[];
}

/** The modules that most files import, then the other main ones, each with the symbols that its users name most. */
export function coreModules(index: Index): CoreModule[] {
  const imports = importsIn(index);
  const needs = needsIn(index, imports);
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  const imported = mostImported(imports, MAX_MODULES);
  const shown = new Set(imported.flatMap(({ files }) => files));
  const others = mostNeeded(
    index.entries.filter(({ path }) => !shown.has(path)),
    needs,
  );
  return [...imported, ...others].slice(0, MAX_MODULES).map(({ files, ...module }) => {
    const users = index.entries.filter(({ path }) => files.some((file) => needs.get(path)?.has(file)));
    const own = files.flatMap((path) => entries.get(path) ?? []);
    return { ...module, exports: mostUsed(namesIn(own), users.slice(0, MAX_USERS)) };
  });
}

/** The same from a sample of the files, in a fraction of a second whatever their number. */
export function likelyCoreModules(project: string, paths: readonly string[]): CoreModule[] {
  const sources = paths.filter(isProductCode);
  const step = Math.ceil(sources.length / SAMPLE_SIZE);
  const entries = sources
    .filter((_, index) => index % step === 0)
    .map((path) => ({ path, imports: likelyImports(path, readText(project, path) ?? '') }));
  return mostImported(importsIn({ project, paths, entries }), MAX_LIKELY_MODULES).map(
    ({ files: [file = ''], ...module }) => {
      const { exports } = outlineOf(file, readSource(project, file) ?? '');
      return { ...module, exports: exports.slice(0, MAX_EXPORTS) };
    },
  );
}

function mostImported(imports: Imports, limit: number): Imported[] {
  const counts = dependents(imports);
  // Go and C# import a folder as a whole.
  const moduleOf = (path: string): string[] => [
    ['Go', 'C#'].includes(languageOf(path) ?? '') ? `${posix.dirname(path)}/` : path,
  ];
  return [...grouped([...counts.keys()].filter(isProductCode).sort(), moduleOf)]
    .map(([path, files]) => ({ path, files, dependents: counts.get(files[0] ?? '') ?? 0 }))
    .sort((a, b) => b.dependents - a.dependents)
    .slice(0, limit);
}

/** Where no import tells, a file counts for as many as need it, and then for its size. */
function mostNeeded(entries: readonly IndexEntry[], needs: Imports): Imported[] {
  const counts = dependents(needs);
  return entries
    .filter(({ path }) => isProductCode(path) && !isDeclaration(path))
    .filter(({ symbols, exports }) => symbols !== '' || exports.length > 0)
    .sort((a, b) => (counts.get(b.path) ?? 0) - (counts.get(a.path) ?? 0) || b.lines - a.lines)
    .map(({ path }) => ({ path, files: [path], dependents: 0 }));
}

/** A program or script exports nothing, but its own functions still say what it does. */
function namesIn(entries: readonly IndexEntry[]): string[] {
  const exported = entries.flatMap(({ exports }) => exports);
  if (exported.length > 0) return exported;
  return entries
    .flatMap(symbolsOf)
    .flatMap(({ name, kind, owner }) => (owner || kind === 'value' ? [] : name));
}

function mostUsed(names: readonly string[], users: readonly IndexEntry[]): string[] {
  return [...new Set(names)]
    .map((name) => ({ name, uses: users.filter((user) => mentions(user, name)).length }))
    .sort((a, b) => b.uses - a.uses)
    .slice(0, MAX_EXPORTS)
    .map(({ name }) => name);
}
