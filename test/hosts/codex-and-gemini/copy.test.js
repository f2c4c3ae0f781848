import assert from 'node:assert/strict';
import { copyToHost } from '../../../src/setup/authoring/copy/index.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { runClaude } from '../../support/claude.js';
import { execCommand, runCodex } from '../../support/codex.js';
import { runGemini } from '../../support/gemini.js';
import { inventoryIn, markdown, tomlAgent } from '../../support/inventory.js';
import { call } from '../../support/model.js';
import { applyFix, findingsIn } from '../../support/rules.js';
import { executable, Sandbox } from '../../support/sandbox.js';
import { toldByCodex } from './support.js';

const INSTRUCTIONS = 'Say """so""" in C:\\new, or "so"';

describe('copies for another host', () => {
  let sandbox;
  before(() => {
    sandbox = new Sandbox({
      '.claude/skills/notes/SKILL.md': `\ufeff${markdown('description: Use when: "notes" are due\nallowed-tools: Read')}`,
      '.claude/skills/x-release/SKILL.md': markdown('description: Ships.\ndisable-model-invocation: true'),
      '~/.claude/agents/a.md': markdown(
        'name: Critic\ndescription: Finds: faults\ntools: Read, Grep\ncolor: red',
        INSTRUCTIONS,
      ),
      '.gemini/skills/tidy/SKILL.md': markdown('name: tidy\ndescription: Before --- after'),
      '.codex/agents/scout.toml': tomlAgent('scout', 'sandbox_mode = "read-only"'),
    });
    const copies = [
      ['notes', 'codex'],
      ['x-release', 'codex'],
      ['Critic', 'codex'],
      ['Critic', 'gemini'],
      ['tidy', 'claude'],
      ['scout', 'claude'],
    ];
    for (const [name, host] of copies) {
      const inventory = inventoryIn(sandbox);
      applyFix(
        copyToHost(inventory, { file: inventory.files.find((file) => file.name === name) }, HOSTS[host]),
      );
    }
    assert.deepEqual(
      findingsIn(sandbox).map(({ message }) => message),
      [],
    );
  });

  it('load in Codex, where a user-only skill stays hidden', async () => {
    const told = await toldByCodex(sandbox);
    assert.deepEqual(
      ['- notes: ', 'critic: {\\nFinds: faults', 'x-release'].map((text) => told.includes(text)),
      [true, true, false],
    );
  });

  it("are not held back in Codex by an agent's own sandbox, which is why Tackle warns", async () => {
    const spawn = (name) => ({
      name: 'spawn_agent',
      namespace: 'multi_agent_v1',
      input: { agent_type: name, message: 'Go.' },
    });
    const script = (request, index) => {
      const text = JSON.stringify(request.input);
      if (index === 0) return { tools: [spawn('scout'), spawn('critic')] };
      if (text.includes('Work as scout'))
        return text.includes('touch written') ? undefined : execCommand('touch written');
      const isWaiting = text.includes('agent_id') && !text.includes('-f written');
      return isWaiting ? execCommand('until [ -f written ]; do sleep 0.1; done; sleep 0.5') : undefined;
    };
    const { requests } = await runCodex(sandbox, { script });
    assert.equal(sandbox.has('written'), true);
    assert.ok(JSON.stringify(requests).includes(JSON.stringify(INSTRUCTIONS).slice(1, -1)));
  });

  it('load in Gemini, where an agent keeps to its tools', async () => {
    const script = [
      call('invoke_agent', { agent_name: 'critic', prompt: 'Go.' }),
      call('complete_task', { result: 'Fine.' }),
    ];
    const [main, inner] = (await runGemini(sandbox, { script })).requests;
    assert.match(JSON.stringify(main), /Use when: \\"notes\\" are due/);
    assert.doesNotMatch(JSON.stringify(main.systemInstruction), /x-release/);
    assert.deepEqual(inner.tools[0].functionDeclarations.map(({ name }) => name).sort(), [
      'complete_task',
      'grep_search',
      'read_file',
    ]);
  });

  it('load in Claude Code', async () => {
    const told = JSON.stringify((await runClaude(sandbox)).requests[0]);
    assert.match(told, /tidy: Before --- after/);
    assert.match(told, /scout: Does scout\. \(Tools: Read, Grep, Glob\)/);
  });
});

describe("a copy of a user's skill", () => {
  it('names its folder so that Codex runs its commands, in any quotes', async () => {
    const commands = [
      'sh "§/go" 0',
      "sh '§/go' 1",
      '§/go 2',
      'env F=§ sh -c \'"$F/go" 3\'',
      'sh -c "\'§/go\' 4"',
    ];
    const body = commands.join('\n').replaceAll('§', '${CLAUDE_SKILL_DIR}');
    const sandbox = new Sandbox({
      '~/.claude/skills/s/SKILL.md': markdown('description: Runs.', body),
      '~/.claude/skills/s/go': executable('#!/bin/sh\necho "$1" >> ran\n'),
    });
    const inventory = inventoryIn(sandbox);
    applyFix(copyToHost(inventory, { file: inventory.files.find(({ name }) => name === 's') }, HOSTS.codex));
    sandbox.write({ '~/.claude/skills/s/go': '' });
    const text = sandbox.read('~/.agents/skills/s/SKILL.md');
    await runCodex(sandbox, { script: [execCommand(text.split('---\n')[2])] });
    assert.equal(sandbox.read('ran'), '0\n1\n2\n3\n4\n');
  });
});
