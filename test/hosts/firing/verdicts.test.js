// Gives the same script to Tackle and to the real host, and holds the verdict against what the host did.
import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { runClaude } from '../../support/claude.js';
import { bash } from '../../support/model.js';
import { Sandbox } from '../../support/sandbox.js';
import { SETTINGS, entry, runFirst } from '../../unit/analysis/simulation/fixtures.js';

const WORDS = 'the-hooks-words';
const json = (answer) => `echo '${JSON.stringify(answer)}'`;
const specific = (fields) => json({ hookSpecificOutput: { hookEventName: 'EVENT', ...fields } });
const decides = (permissionDecision) => specific({ permissionDecision });
const DENY = specific({ permissionDecision: 'deny', permissionDecisionReason: WORDS });
const BLOCK = json({ decision: 'block', reason: WORDS });
const CONTEXT = specific({ additionalContext: WORDS });
const HALT = json({ continue: false });
const TEXT = `echo ${WORDS}`;
const exits = (code) => `echo ${WORDS} >&2; exit ${code}`;
const once = (script) => `grep -q '"stop_hook_active":true' && exit; ${script}`;
const ASKING = { needsPermission: true };

/** Each is a title, a script, the outcome, what Tackle must say of it, and any further keys of the handler. */
const CASES = {
  PreToolUse: [
    ['silence', 'true', 'proceed', /no objection/],
    ['exit 2', exits(2), 'block', /exited with 2/],
    ['exit 1 meant to block', exits(1), 'ignore', /To block, exit with 2/],
    ['exit 1 under onFailure', exits(1), 'block', /onFailure/, { onFailure: 'block' }],
    ['a denial', DENY, 'block', /"deny"/],
    ['a denial with exit 1', `${DENY}; exit 1`, 'block', /"deny"/],
    ['the older way to block', BLOCK, 'block', /"decision" is "block"/],
    ['permission', decides('allow'), 'allow', /without asking/, ASKING],
    ['the older way to permit', json({ decision: 'approve' }), 'allow', /"approve"/, ASKING],
    ['permission with exit 2', `${decides('allow')}; exit 2`, 'block', /exited with 2/],
    ['a question', decides('ask'), 'ask', /ask the user/],
    ['a deferral', decides('defer'), 'defer', /put the call off/],
    ['text before the JSON', `echo Checking; ${DENY}`, 'ignore', /text around the JSON/],
    ['two answers', `${DENY}; ${DENY}`, 'ignore', /not one valid object/],
    ['a wrong value', decides('block'), 'ignore', /must be "allow" or "deny"/],
    ['a null', json({ decision: 'block', reason: null }), 'ignore', /"reason" must be a string/],
    ['a field at the wrong level', json({ permissionDecision: 'deny' }), 'ignore', /belongs inside/],
    ['no hookEventName', DENY.replace('"hookEventName":"EVENT",', ''), 'ignore', /hookEventName/],
    ['a wrong hookEventName', DENY.replace('EVENT', 'PostToolUse'), 'ignore', /not "PreToolUse"/],
    ['plain text', TEXT, 'ignore', /reaches no one/],
    ['context', CONTEXT, 'context', /additionalContext/],
    ['"continue": false', HALT, 'stop', /call itself still runs/],
    ['a block in the background', 'exit 2', 'ignore', /cannot block/, { async: true }],
    ['a denial that takes too long', `${DENY}; sleep 60`, 'ignore', /timeout/, { timeout: 0.2 }],
  ],
  PermissionRequest: [
    ['permission', specific({ decision: { behavior: 'allow' } }), 'allow', /"behavior"/, ASKING],
    ['a refusal', specific({ decision: { behavior: 'deny', message: WORDS } }), 'block', /refuse/, ASKING],
    ['exit 2', exits(2), 'ignore', /blocks nothing/, ASKING],
    ['exit 1 under onFailure', exits(1), 'block', /onFailure/, { ...ASKING, onFailure: 'block' }],
  ],
  PostToolUse: [
    ['exit 2', exits(2), 'block', /already run/],
    ['a denial', DENY, 'ignore', /means nothing on PostToolUse/],
  ],
  PostToolBatch: [['a block', BLOCK, 'block', /end the turn/]],
  UserPromptSubmit: [
    ['plain text', TEXT, 'context', /model's context/],
    ['exit 2', exits(2), 'block', /block the prompt/],
    ['"continue": false', HALT, 'stop', /end the turn/],
  ],
  SessionStart: [
    ['text before the JSON', `echo Hello; ${CONTEXT}`, 'context', /nothing but the JSON/],
    ['context with exit 2', `${CONTEXT}; exit 2`, 'context', /exit code 2 blocks nothing/],
    ['plain text with exit 1', `${TEXT}; exit 1`, 'ignore', /exited with 1/],
    ['context at the wrong level', json({ additionalContext: WORDS }), 'ignore', /belongs inside/],
    ['"continue": false', HALT, 'ignore', /stops nothing/],
  ],
  Stop: [
    ['exit 1 under onFailure', exits(1), 'ignore', /exited with 1/, { onFailure: 'block' }],
    ['one block', once(BLOCK), 'block', /another turn\b[^\n]*$/],
    ['a block every time', BLOCK, 'block', /even when "stop_hook_active" is true/],
    ['context', once(CONTEXT), 'block', /another paid turn/],
    ['plain text', TEXT, 'ignore', /reaches no one/],
    ['a message', json({ systemMessage: WORDS }), 'message', /show the user/],
  ],
};

/** What a verdict means for a session in which the model makes one call. */
function promisedBy({ event, outcome, warnings, toModel = '' }, needsPermission) {
  const usual = {
    ran: !needsPermission,
    asked: needsPermission,
    turns: 2,
    modelHears: toModel.includes(WORDS),
  };
  const unprompted = { ran: false, turns: 0 };
  const changes = {
    'PreToolUse block': { ran: false },
    'PreToolUse allow': { ran: true, asked: false },
    'PreToolUse ask': { ran: false, asked: true },
    'PreToolUse defer': { ran: false, turns: 1 },
    'PreToolUse stop': { turns: 1 },
    'PermissionRequest allow': { ran: true, asked: false },
    'PermissionRequest block': { asked: false },
    'PostToolBatch block': { turns: 1 },
    'UserPromptSubmit block': unprompted,
    'UserPromptSubmit stop': unprompted,
    'Stop block': { turns: /stop_hook_active/.test(warnings.join()) ? 'many' : 3 },
  };
  return { ...usual, ...changes[`${event} ${outcome}`] };
}

function sandboxWith(event, script, handler) {
  const hooks = { [event]: [entry('sh hook.sh', handler)] };

  return new Sandbox({ [SETTINGS]: { hooks }, 'hook.sh': script.replaceAll('EVENT', event) });
}

for (const [event, cases] of Object.entries(CASES)) {
  describe(`The verdict on ${event}, on Claude Code`, () => {
    for (const [title, script, outcome, says, { needsPermission = false, ...handler } = {}] of cases) {
      it(`${title}: ${outcome}`, async () => {
        const sandbox = sandboxWith(event, script, handler);
        const run = await runFirst(sandbox);
        assert.equal(run.outcome, outcome);
        assert.match([run.verdict, ...run.warnings].join('\n'), says);

        const { requests, events } = await runClaude(sandbox, {
          script: [bash('touch ran')],
          allowTools: !needsPermission,
          args: ['--permission-mode', 'default'],
        });
        const seen = {
          ran: sandbox.has('ran'),
          asked: /needs approval|asked for confirmation/.test(JSON.stringify(requests.at(1)?.messages)),
          turns: requests.length > 3 ? 'many' : requests.length,
          modelHears: JSON.stringify(requests).includes(WORDS),
        };
        assert.deepEqual(seen, promisedBy(run, needsPermission));
        if (outcome === 'message')
          assert.ok(
            events.some((each) => each.subtype === 'informational' && each.content.includes(run.toUser)),
          );
      });
    }
  });
}

describe('The cap on context, on Claude Code', () => {
  for (const length of [10_000, 10_001]) {
    it(`${length} characters`, async () => {
      const text = WORDS.padStart(length, 'x');
      const sandbox = sandboxWith('SessionStart', `printf ${text}`);
      const { warnings } = await runFirst(sandbox);
      const { requests } = await runClaude(sandbox);
      assert.equal(JSON.stringify(requests).includes(text), warnings.length === 0);
    });
  }
});
