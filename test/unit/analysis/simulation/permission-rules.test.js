import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { parseCall } from '../../../../src/analysis/simulation/call.ts';
import { verdictsOn } from '../../../../src/analysis/simulation/simulate.ts';
import { HOSTS } from '../../../../src/hosts/index.ts';
import { inventoryIn } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

const CODEX_RULES = `# prefix_rule(pattern = ["ls"], decision = "forbidden")\r
prefix_rule(\r
    pattern = ["git", ['push', "reset"]],  # Either (of them).\r
    decision = "forbidden",\r
    justification = "Don't (ever) # do that",\r
)\r
prefix_rule(pattern = ["git"])\r
prefix_rule(pattern = PROGRAMS, decision = "prompt")\r
`;

const GEMINI_POLICY = `[[rule]]
toolName = ["run_shell_command"]
commandRegex = "git (push|reset)"
decision = "deny"
priority = 10

[[rule]]
toolName = "run_shell_command"
commandPrefix = ["git push --dry-run"]
decision = "allow"
priority = 20

[[rule]]
toolName = "*"
modes = ["plan"]
decision = "deny"
priority = 30
`;

describe('the permission rules in a verdict', () => {
  for (const [host, files, outcomes] of [
    [
      'claude',
      {
        '.claude/settings.json': {
          permissions: { deny: ['Bash(git push *)', 'Read(.env)', 'Write(*.md)'], allow: ['Bash(make *)'] },
        },
      },
      {
        'Bash(A=1 /usr/bin/git push)': 'block',
        "Bash(sh -c 'git push')": 'proceed',
        'Write(web/.env)': 'block',
        'Write(a.md)': 'proceed',
        'Bash(cd a && make)': 'allow',
        'Bash(make && rm a)': 'proceed',
        'Bash(make > a)': 'proceed',
      },
    ],
    [
      'codex',
      { '.codex/rules/own.rules': CODEX_RULES },
      {
        'Bash(ls; git reset)': 'block',
        'Bash(git log)': 'allow',
        'Bash(ls)': 'proceed',
        'Bash(git push > a)': 'proceed',
      },
    ],
    [
      'gemini',
      { '~/.gemini/policies/own.toml': GEMINI_POLICY },
      { 'Bash(ls; git reset)': 'block', 'Bash(git push --dry-run)': 'allow', 'Bash(git log)': 'proceed' },
    ],
  ])
    it(`are read as ${HOSTS[host].title} reads them`, async () => {
      const inventory = inventoryIn(new Sandbox(files));
      const got = {};
      for (const call of Object.keys(outcomes))
        [{ outcome: got[call] }] = await verdictsOn(inventory, { call: parseCall(call) }, [HOSTS[host]]);
      assert.deepEqual(got, outcomes);
    });
});
