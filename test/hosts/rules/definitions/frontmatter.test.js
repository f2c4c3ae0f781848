import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { runClaude } from '../../../support/claude.js';
import { Sandbox } from '../../../support/sandbox.js';
import { skillAt } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { SAMPLES } from '../../../unit/analysis/rules/definitions/frontmatter-samples.js';
import { listed } from './prove.js';

describe('frontmatter on Claude Code', () => {
  it("is read as the parser's samples say", async () => {
    const files = Object.fromEntries(SAMPLES.map(({ text }, index) => [skillAt(`s${index}`), text]));
    const run = await runClaude(new Sandbox(files));
    // `init` names only the skills that have a description of their own.
    const read = (name) => (run.init.skills.includes(name) ? listed(name)(run)[0] : null);
    assert.deepEqual(
      SAMPLES.map((sample, index) => ({ ...sample, description: read(`s${index}`) })),
      SAMPLES,
    );
  });
});
