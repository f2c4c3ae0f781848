import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import semver from 'semver';
import { Disk } from '../../../../src/platform/disk.ts';
import { COMPONENTS } from '../../../../src/setup/components/catalogue.ts';
import { currentRelease } from '../../../../src/setup/components/history.ts';
import { stampOf } from '../../../../src/setup/components/stamp.ts';
import { REPOSITORY } from '../../../support/sandbox.js';

const read = (name) => readFileSync(join(REPOSITORY, name), 'utf8');
const HISTORY = JSON.parse(read('src/setup/components/template-history.json'));
const { version } = JSON.parse(read('package.json'));

describe('templates', () => {
  const templates = new Map(COMPONENTS.map((component) => [component.template, component]));
  for (const component of templates.values()) {
    it(`${component.template} has a stamp that changed when it, or its wiring, last did`, () => {
      const stamp = stampOf(read(component.template));
      assert.ok(semver.lte(stamp, version));
      const recorded = HISTORY[component.template]?.[stamp];
      const current = currentRelease({ disk: new Disk(), packageRoot: REPOSITORY }, component);
      // A host that came later has no wiring to update.
      for (const id of Object.keys(current.wiring ?? {}))
        if (!recorded?.wiring?.[id]) delete current.wiring[id];
      assert.deepEqual(
        recorded,
        current,
        `Set the stamp of ${component.template} to the coming release, and run \`npm run templates\`.`,
      );
    });
  }

  it('are all in the catalogue', () => {
    const files = ['hook-templates', 'skill-templates']
      .flatMap((folder) => readdirSync(join(REPOSITORY, folder), { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('.claude-plugin'))
      .map((entry) => relative(REPOSITORY, join(entry.parentPath, entry.name)));
    assert.deepEqual(files.sort(), [...templates.keys()].sort());
  });
});
