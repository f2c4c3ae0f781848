import { posix } from 'node:path';
import { languageOf } from '../../../formats/code/language-name';
import { grouped } from '../../../platform/grouped';
import { familyOf, isFolderIndex, isHeader, isNamedAsTest, isTest, subjectOf } from '../files/kinds';
import { mentions } from '../store/entry';
import type { Index } from '../store/update';
import { startsOf } from './names';
import { needsIn } from './needs';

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

/** Finds a file's tests: those named after it, those that need it, and those that name what an index passes on. */
export function testFinder(index: Index, needs = needsIn(index)): (path: string) => string[] {
  const entries = new Map(index.entries.map((entry) => [entry.path, entry]));
  const tests = index.entries.filter(({ path }) => isTestCase(path));
  const neededBy = (path: string): string[] => [...(needs.get(path) ?? [])];
  const bySubject = grouped(tests, ({ path }) => [subjectOf(path)]);
  const byNeed = grouped(tests, ({ path }) => neededBy(path));
  const byReExport = grouped(tests, ({ path }) => neededBy(path).filter(isFolderIndex).flatMap(neededBy));
  const namesakes = grouped(
    index.paths.filter((path) => languageOf(path) && !isTest(path)),
    (path) => [subjectOf(path)],
  );

  return (path) => {
    const rivals = namesakes.get(subjectOf(path)) ?? [];
    const named = (bySubject.get(subjectOf(path)) ?? []).filter(
      (test) =>
        familyOf(test.path) === familyOf(path) &&
        rivals.every((rival) => kinship(rival, test.path) <= kinship(path, test.path)),
    );
    const exports = entries.get(path)?.exports ?? [];
    const mentioning = (byReExport.get(path) ?? []).filter((test) =>
      exports.some((name) => mentions(test, name)),
    );
    return [...new Set([...named, ...(byNeed.get(path) ?? []), ...mentioning].map((test) => test.path))];
  };
}

/** The files that tests may run: those that have tests, and all that those need in turn. */
export function reachedByTests(index: Index): Set<string> {
  const needs = needsIn(index);
  const testsOf = testFinder(index, needs);
  const reached = new Set(
    index.entries
      .filter(({ path, hasOwnTests }) => hasOwnTests || isTestCase(path) || testsOf(path).length > 0)
      .map(({ path }) => path),
  );
  const implementations = grouped(
    index.paths.filter((path) => languageOf(path) === 'C++'),
    (path) => [subjectOf(path)],
  );
  // A set's loop also visits what is added on the way.
  for (const path of reached) {
    for (const file of needs.get(path) ?? []) reached.add(file);
    // A header brings its source, and a Python module its packages.
    if (isHeader(path)) for (const file of implementations.get(subjectOf(path)) ?? []) reached.add(file);
    if (languageOf(path) === 'Python')
      for (const folder of startsOf(path).slice(1)) reached.add(`${folder}/__init__.py`);
  }
  return reached;
}

/** How many folder names two paths share. Of two files with one name, a test belongs to the closer. */
function kinship(a: string, b: string): number {
  const folders = new Set(posix.dirname(a).split('/'));
  return posix
    .dirname(b)
    .split('/')
    .filter((folder) => folders.has(folder)).length;
}
