import assert from 'node:assert/strict';
import { HOSTS } from '../../../../../src/hosts/index.ts';
import { wiring } from '../../../../../src/hosts/claude/wiring.ts';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { SETTINGS, verdicts } from './fixtures.js';

const TRIGGERS = [
  { event: 'SessionStart' },
  { event: 'Stop' },
  { event: 'PreToolUse', background: true },
  { event: 'PostToolUse', background: true },
];

function wiredTo(code) {
  const hooks = TRIGGERS.map((trigger) => {
    const handler = wiring.handler({ script: 'a.cjs', args: 'claude' }, trigger);
    return [trigger.event, [HOSTS.claude.hookFormat.build(handler).entry]];
  });
  return new Sandbox({ [SETTINGS]: { hooks: Object.fromEntries(hooks) }, 'a.cjs': code });
}

describe("the rules, on Tackle's own commands", () => {
  it('find nothing', () => {
    assert.deepEqual(verdicts(wiredTo('run();')), []);
  });

  it('find a syntax error in the script, though the command hides it', () => {
    const sandbox = wiredTo('run(;');
    assert.deepEqual(
      verdicts(sandbox),
      TRIGGERS.map(() => 'script-syntax: error'),
    );
    for (const { hooks, message } of findingsIn(sandbox)) {
      assert.equal(hooks[0].script, sandbox.path('a.cjs'));
      assert.doesNotMatch(message, /blocks/);
    }
  });
});
