import { describe, it } from 'mocha';
import { bash } from '../../../support/model.js';
import { tempFolder } from '../../../support/sandbox.js';
import { agent, hooks, plugin } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, prove } from './prove.js';

const root = tempFolder();

describe('plugin-agent-key on Claude Code', () => {
  it("fires the plugin's own hooks, and not its agent's", () =>
    prove('plugin-agent-key', {
      files: plugin({ 'agents/critic.md': agent('hooks:', hooks('touch fired')) }, root),
      severities: ['error'],
      mend: plugin(
        {
          'agents/critic.md': agent(),
          'hooks/hooks.json': {
            hooks: {
              PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'touch fired' }] }],
            },
          },
        },
        root,
      ),
      options: { ...delegateTo('kit:critic', bash('touch ran')), args: ['--plugin-dir', root] },
      observe: (_, sandbox) => ['ran', 'fired'].filter((name) => sandbox.has(name)),
      before: ['ran'],
      after: ['ran', 'fired'],
    }));
});
