import { resolve } from 'node:path';
import { pathIn } from './files/list';
import { isTestCase, leadsToTests, testFinder } from './graph/tests';
import { updateIndex } from './store/update';

/** The test files for these files, by name and by imports. A test counts as its own. All relative to the project. */
export async function testsNear(project: string, files: readonly string[]): Promise<string[]> {
  const wanted = new Set(files.flatMap((file) => pathIn(project, resolve(project, file)) ?? []));
  if (wanted.size === 0) return [];
  const index = await updateIndex(project, { only: (path) => wanted.has(path) || leadsToTests(path) });
  const own = index.entries.map(({ path }) => path).filter((path) => wanted.has(path) && isTestCase(path));
  // The tests of a file that is gone still import it.
  const testsOf = testFinder({ ...index, paths: [...new Set([...index.paths, ...wanted])] });
  return [...new Set([...own, ...[...wanted].flatMap(testsOf)])].sort();
}
