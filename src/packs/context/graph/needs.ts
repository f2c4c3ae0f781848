import { languageOf } from '../../../formats/code/language-name';
import { grouped } from '../../../platform/grouped';
import { importsPackages, packageOf } from '../files/kinds';
import { termFor } from '../search/terms';
import { symbolsOf, termsIn, type IndexEntry } from '../store/entry';
import type { Index } from '../store/update';
import { importsIn, type Imports } from './imports';

/**
 * For each file, the files that it needs. Imports tell that, but not where a whole package is imported or a
 * package's own files need no import. There a file needs those whose symbols it names.
 */
export function needsIn(index: Index, imports: Imports = importsIn(index)): Imports {
  const packages = grouped(index.entries, ({ path }) => [packageOf(path) ?? []].flat());
  const definers = new Map(Array.from(packages, ([name, entries]) => [name, grouped(entries, definedTerms)]));
  const packageByPath = new Map(index.entries.map(({ path }) => [path, packageOf(path) ?? '']));
  const needs = new Map(imports);
  for (const entry of [...packages.values()].flat()) {
    const imported = [...(imports.get(entry.path) ?? [])];
    const whole = importsPackages(entry.path) ? imported : [];
    const inSight = new Set([entry.path, ...whole].map((path) => packageByPath.get(path) ?? ''));
    const files = new Set(importsPackages(entry.path) ? [] : imported);
    const terms = termsIn(entry);
    for (const byTerm of [...inSight].flatMap((name) => definers.get(name) ?? []))
      for (const term of terms) byTerm.get(term)?.forEach(({ path }) => files.add(path));
    files.delete(entry.path);
    needs.set(entry.path, files);
  }
  return needs;
}

function definedTerms(entry: IndexEntry): Set<string> {
  // A Go file may hold nothing but methods of another's type.
  const hasLooseMethods = languageOf(entry.path) === 'Go';
  return new Set(
    symbolsOf(entry).flatMap(({ name, owner }) => (owner && !hasLooseMethods ? [] : (termFor(name) ?? []))),
  );
}
