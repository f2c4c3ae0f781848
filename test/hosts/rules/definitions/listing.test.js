import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { listingText } from '../../../../src/analysis/inventory/listing.ts';
import { runClaude } from '../../../support/claude.js';
import { Sandbox, tempFolder } from '../../../support/sandbox.js';
import {
  AGENT,
  agent,
  agentAt,
  COMMAND,
  inventoryOf,
  markdown,
  plugin,
  SKILL,
  skill,
  skillAt,
} from '../../../unit/analysis/rules/definitions/fixtures.js';
import { textOf } from './prove.js';

describe('listingText on Claude Code', () => {
  it('is what the model is told', async () => {
    const root = tempFolder();
    const sandbox = new Sandbox({
      [SKILL]: skill('when_to_use: Before a commit'),
      [skillAt('manual')]: skill('disable-model-invocation: yes'),
      [skillAt('scoped')]: skill('paths: src/**'),
      [COMMAND]: '# Ship it\n',
      '.claude/commands/git/sync.md': skill(),
      '.claude/commands/tidy/SKILL.md': skill(),
      [AGENT]: agent('tools: [Read, Grep]'),
      [agentAt('team/any')]: markdown('name: careful', 'description: Goes slowly', 'disallowedTools: Bash'),
      ...plugin(
        { 'agents/team/any.md': agent(), 'agents/bare.md': 'Work.\n', 'commands/bare.md': 'Go.\n' },
        root,
      ),
    });
    const { requests } = await runClaude(sandbox, { args: ['--plugin-dir', root] });
    const lines = textOf(requests[0]).split('\n');
    const inventory = inventoryOf(sandbox);
    const definitions = inventory.files.filter(({ kind }) => kind !== 'settings');
    assert.equal(definitions.length, 11);
    assert.deepEqual(
      definitions.map((file) => listingText(file, inventory)),
      definitions.map(({ name, kind }) =>
        lines.find(
          (line) => line.startsWith(`- ${name}: `) && line.includes('(Tools: ') === (kind === 'agent'),
        ),
      ),
    );
  });
});
