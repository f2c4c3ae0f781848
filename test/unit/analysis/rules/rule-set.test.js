import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RULES } from '../../../../src/analysis/rules/index.ts';
import { REPOSITORY } from '../../../support/sandbox.js';

const filesIn = (folder) => readdirSync(join(REPOSITORY, folder), { recursive: true });
const ids = RULES.map(({ id }) => id);

function lacking(folder, ending) {
  const names = filesIn(folder).map((path) => basename(path));
  return ids.filter((id) => !names.includes(id + ending));
}

describe('the set of rules', () => {
  it('has a file for each rule', () => assert.deepEqual(lacking('src/analysis/rules', '.ts'), []));

  it('has a unit test for each rule', () =>
    assert.deepEqual(lacking('test/unit/analysis/rules', '.test.js'), []));

  it('has one section in the docs for each rule, and none for a rule that is gone', () => {
    const sections = filesIn('docs/reference/rules').flatMap(
      (page) =>
        readFileSync(join(REPOSITORY, 'docs/reference/rules', page), 'utf8').match(/(?<=^## )[a-z-]+$/gm) ??
        [],
    );
    assert.deepEqual(sections.sort(), ids.toSorted());
  });
});
