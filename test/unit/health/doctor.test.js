import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { programCheck } from '../../../src/health/doctor/machine.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { contextOf } from '../../support/inventory.js';
import { executable, Sandbox } from '../../support/sandbox.js';

describe("the doctor's check of a host's program", () => {
  for (const host of Object.values(HOSTS))
    it(`says where ${host.title} is newer or older than Tackle's facts, and passes it`, async () => {
      const sandbox = new Sandbox();
      const program = sandbox.path(`~/bin/${host.id}`);
      sandbox.variables.PATH = sandbox.path('~/bin');
      const noteOn = async (version) => {
        sandbox.write({ [program]: executable(`#!/bin/sh\necho "${version} (${host.title})"\n`) });
        const { ok, detail } = await programCheck(contextOf(sandbox), host);
        assert.equal(ok, true);
        return detail.replace(`${version}, at ${program}.`, '');
      };
      const tested = host.hookFacts.version;
      assert.equal(await noteOn(tested), '');
      assert.ok(
        (await noteOn('1000.0.0')).startsWith(
          ` That is newer than ${tested}, from which Tackle has its facts`,
        ),
      );
      assert.ok((await noteOn('0.0.1')).startsWith(` Tackle is tested on ${tested};`));
    });
});
