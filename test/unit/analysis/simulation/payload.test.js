import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { hookFacts } from '../../../../src/hosts/claude/hook-facts/index.ts';
import { Sandbox } from '../../../support/sandbox.js';
import { definition, entry, firstSample, oneHook } from './fixtures.js';

const sample = (event, more) => firstSample(new Sandbox(oneHook(event, 'true', more)));

describe('samplePayload', () => {
  it('has fields of its own for every event', () => {
    for (const event of hookFacts.events.keys()) {
      const payload = sample(event);
      assert.equal(payload.hook_event_name, event);
      assert.ok(Object.keys(payload).length > 4, event);
    }
  });

  for (const [event, matcher, field, value] of [
    ['PreToolUse', undefined, 'tool_name', 'Bash'],
    ['PreToolUse', 'MultiEdit|Write', 'tool_name', 'Write'],
    ['PreToolUse', 'Task', 'tool_name', 'Agent'],
    ['PreToolUse', '^Web', 'tool_name', 'WebFetch'],
    ['PreToolUse', 'mcp__.*', 'tool_name', 'mcp__example__example'],
    ['PreToolUse', '^mcp__(db|cache)__write_.+$', 'tool_name', 'mcp__db__write_example'],
    ['SessionStart', 'compact', 'source', 'compact'],
    ['Notification', 'idle_prompt', 'notification_type', 'idle_prompt'],
    ['SubagentStop', 'Explore', 'agent_type', 'Explore'],
    ['UserPromptExpansion', 'deploy', 'command_name', 'deploy'],
  ])
    it(`fits the matcher ${matcher} on ${event}`, () =>
      assert.equal(sample(event, { matcher })[field], value));

  it('makes a call that meets "if"', () => {
    assert.equal(sample('PreToolUse', { if: 'Bash(git commit:*)' }).tool_input.command, 'git commit');
    assert.match(sample('PreToolUse', { if: 'Edit(src/**/*.rs)' }).tool_input.file_path, /src.example\.rs$/);
  });

  it("names one of the project's own files, and holds none of its content", () => {
    const files = { 'a.txt': '', 'docs/b.md': '', 'node_modules/c.js': '', 'src/d.ts': 'secret' };
    const sandbox = new Sandbox({ ...files, ...oneHook('PostToolUse', 'true', { matcher: 'Read' }) });
    assert.equal(firstSample(sandbox).tool_input.file_path, sandbox.path('src/d.ts'));
    assert.doesNotMatch(JSON.stringify(firstSample(sandbox)), /secret/);
    sandbox.write(oneHook('PostToolUse', 'true', { if: 'Write(*.md)' }));
    assert.equal(firstSample(sandbox).tool_input.file_path, sandbox.path('docs/b.md'));
  });

  it('points at a transcript of the project, if there is one', () => {
    const sandbox = new Sandbox(oneHook('Stop', 'true'));
    const transcript = `~/.claude/projects/${sandbox.project.replace(/[^a-z\d]/gi, '-')}/earlier.jsonl`;
    sandbox.write({ [transcript]: '' });
    assert.equal(firstSample(sandbox).transcript_path, sandbox.path(transcript));
  });

  it("turns an agent's Stop into its SubagentStop", () => {
    const agent = definition({ name: 'critic', hooks: { Stop: [entry('true')] } });
    const { hook_event_name, agent_type } = firstSample(new Sandbox({ '.claude/agents/critic.md': agent }));
    assert.deepEqual([hook_event_name, agent_type], ['SubagentStop', 'critic']);
  });
});
