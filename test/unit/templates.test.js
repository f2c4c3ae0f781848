import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import semver from 'semver';
import { COMPONENTS } from '../../src/components/catalogue.ts';
import { shippedHandlers } from '../../src/components/entries.ts';
import { stampOf } from '../../src/components/stamp.ts';
import { HOSTS } from '../../src/hosts/index.ts';
import { REPOSITORY } from '../support/sandbox.js';

const read = (name) => readFileSync(join(REPOSITORY, name), 'utf8');
const DIGESTS = JSON.parse(read('test/unit/template-digests.json'));
const { version } = JSON.parse(read('package.json'));

describe('templates', () => {
  const templates = new Map(COMPONENTS.map((component) => [component.template, component]));
  for (const component of templates.values()) {
    it(`${component.template} has a stamp that changed when it, or its wiring, last did`, () => {
      const text = read(component.template);
      const stamp = stampOf(text);
      const wiring = Object.values(HOSTS).map((host) => shippedHandlers(host, component));
      const digest = createHash('sha256')
        .update(JSON.stringify([text, wiring]))
        .digest('hex')
        .slice(0, 16);
      assert.ok(semver.lte(stamp, version));
      assert.equal(
        DIGESTS[component.template]?.[stamp],
        digest,
        `Set the stamp of ${component.template} to the coming release, and add the digest ${digest} to template-digests.json.`,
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
