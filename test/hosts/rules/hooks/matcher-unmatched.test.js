import assert from 'node:assert/strict';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { bash, call } from '../../../support/model.js';
import { Sandbox } from '../../../support/sandbox.js';
import { hook, on, play, prove, SETTINGS } from './prove.js';

/** An MCP server with the one tool `query`. */
const SERVER = `require('readline').createInterface(process.stdin).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  const result = { ...params, capabilities: { tools: {} }, serverInfo: { name: 'db', version: '1' },
    tools: [{ name: 'query', inputSchema: { type: 'object' } }], content: [] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});`;

describe('matcher-unmatched, on Claude Code', () => {
  for (const matcher of ['bash', 'Edit Bash', '^bash$', 'Bash(true:*)'])
    it(matcher, () => prove('matcher-unmatched', 'error', { bad: on('PreToolUse', hook(), matcher) }));

  it("an MCP server's name alone", () =>
    prove('matcher-unmatched', 'error', {
      bad: {
        ...on('PreToolUse', hook(), 'mcp__db'),
        'mcp.json': { mcpServers: { db: { command: 'node', args: ['-e', SERVER] } } },
      },
      args: ['--mcp-config', 'mcp.json'],
      script: [call('mcp__db__query', {})],
    }));

  it('Tackle matches as the host does, and knows its tools', async () => {
    const matchers = [
      '',
      '*',
      '**',
      ' ',
      'Bash',
      ' Bash ',
      'Bas',
      'Bas.',
      'Bash|',
      'Bash|*',
      'Bash*',
      'Bash(*)',
      'Bash(.*)',
      'Edit, Bash',
      'Edit | Bash',
      'Edit,Bas.*',
      'Task',
      '^Task$',
      'Agent',
      '^(?!Bash)',
    ];
    const entries = matchers.map((matcher, index) => ({
      matcher,
      hooks: [hook(`touch "$HOME/$(jq -r .tool_name)-${index}"`)],
    }));
    const agent = call('Agent', { description: 'A', prompt: 'Go.', run_in_background: false });
    const { sandbox, init } = await play(new Sandbox({ [SETTINGS]: { hooks: { PreToolUse: entries } } }), {
      script: [bash('true'), agent],
    });
    for (const tool of ['Bash', 'Agent'])
      assert.deepEqual(
        matchers.filter((matcher) => hookFacts.matches(matcher, tool)),
        matchers.filter((_, index) => sandbox.has(`~/${tool}-${index}`)),
      );
    assert.deepEqual(
      init.tools.filter((tool) => !hookFacts.tools.has(tool)),
      ['Task'],
    );
  });
});
