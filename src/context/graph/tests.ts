import { posix } from 'node:path';
import { familyOf, isFolderIndex, isNamedAsTest, isTest, languageOf, subjectOf } from '../files/kinds';
import { grouped } from '../grouped';
import { symbolsOf } from '../store/entry';
import type { Index } from '../store/update';
import { termsOf } from '../search/terms';
import { importsIn } from './imports';

const SUPPORT =
  /(?:^|\/)(?:support|helpers?|utils?|(?:__)?fixtures(?:__)?|testdata|__mocks__)\/|(?:^|\/)(?:conftest|__init__|setup|(?:spec_|rails_)?helpers?|utils?)\.\w+$/i;

/** A file that a test runner would run. */
export function isTestCase(path: string): boolean {
  if (!languageOf(path) || /(?:^|\/)(?:(?:__)?fixtures(?:__)?|testdata)\/|test_helper\.rb$/.test(path))
    return false;
  return isNamedAsTest(path) || (isTest(path) && !SUPPORT.test(path));
}

/** The files that `testFinder` must have in its index, besides those that it is asked about. */
export function leadsToTests(path: string): boolean {
  return isTestCase(path) || isFolderIndex(path);
}

/** Finds a file's tests: those named after it, those that import it, and those that can reach it and name an export. */
export function testFinder(index: Index): (path: string) => string[] {
  const imports = importsIn(index);
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  const tests = index.entries.filter(({ path }) => isTestCase(path));
  const bySubject = grouped(tests, ({ path }) => [subjectOf(path)]);
  const byImport = grouped(tests, ({ path }) => imports.get(path) ?? []);
  const byFolder = grouped(tests, ({ path }) => [packageOf(path)]);
  const byReExport = grouped(tests, ({ path }) =>
    [...(imports.get(path) ?? [])].filter(isFolderIndex).flatMap((file) => [...(imports.get(file) ?? [])]),
  );
  const namesakes = grouped(
    index.paths.filter((path) => languageOf(path) && !isTest(path)),
    (path) => [subjectOf(path)],
  );

  return (path) => {
    const entry = entries.get(path);
    const rivals = namesakes.get(subjectOf(path)) ?? [];
    const named = (bySubject.get(subjectOf(path)) ?? []).filter(
      (test) =>
        familyOf(test.path) === familyOf(path) &&
        rivals.every((rival) => kinship(rival, test.path) <= kinship(path, test.path)),
    );
    const importing = byImport.get(path) ?? [];
    // These languages import whole packages, and need no import within one.
    const byPackage = /\.(?:go|cs|java)$/.test(path);
    const inReach = byPackage
      ? [...importing, ...(byFolder.get(packageOf(path)) ?? [])]
      : (byReExport.get(path) ?? []);
    const names =
      entry && inReach.length > 0
        ? symbolsOf(entry).flatMap(({ name, owner }) => (owner ? [] : termsOf(name).slice(-1)))
        : [];
    const mentioning = inReach.filter(({ terms }) => names.some((name) => terms.includes(` ${name}:`)));
    return [...new Set([...named, ...(byPackage ? [] : importing), ...mentioning].map((test) => test.path))];
  };
}

function packageOf(path: string): string {
  return posix.dirname(path).replace(/\bsrc\/test\//, 'src/main/');
}

/** How many folder names two paths share. Of two files with one name, a test belongs to the closer. */
function kinship(a: string, b: string): number {
  const folders = new Set(posix.dirname(a).split('/'));
  return posix
    .dirname(b)
    .split('/')
    .filter((folder) => folders.has(folder)).length;
}
