// Holds the checks inside scripts against every host. One run has all the faulty hooks, and another all their twins.
import assert from 'node:assert/strict';
import { onlyInInput } from '../../../../src/hosts/input-variables.ts';
import { runClaude } from '../../../support/claude.js';
import { execCommand, runCodex } from '../../../support/codex.js';
import { runCopilot, shell as copilotShell } from '../../../support/copilot.js';
import { runGemini, runShellCommand } from '../../../support/gemini.js';
import { bash } from '../../../support/model.js';
import { findingsIn } from '../../../support/rules.js';
import { executable, Sandbox } from '../../../support/sandbox.js';

const HOSTS = {
  claude: { run: runClaude, shell: bash, file: '.claude/settings.json', event: 'PostToolUse', tool: 'Bash' },
  codex: { run: runCodex, shell: execCommand, file: '.codex/hooks.json', event: 'PostToolUse', tool: 'Bash' },
  copilot: {
    run: runCopilot,
    shell: copilotShell,
    file: '.github/hooks/hooks.json',
    event: 'PostToolUse',
    isFlat: true,
  },
  gemini: {
    run: runGemini,
    shell: runShellCommand,
    file: '.gemini/settings.json',
    event: 'AfterTool',
    tool: 'run_shell_command',
  },
};

/** A script works if it makes the file `$done`, or if the model gets the words `$told`. */
const CASES = {
  field: {
    rule: 'input-field',
    bad: 'jq -e .tool_args > /dev/null && touch $done',
    mend: ['args', 'input'],
  },
  search: {
    hosts: ['claude', 'codex', 'gemini'],
    rule: 'input-field',
    bad: `grep -q '"tool_output":' && touch $done`,
    mend: ['output', 'response'],
  },
  twice: {
    rule: 'input-unread',
    bad: 'cat > /dev/null; [ -n "$(jq .cwd)" ] && touch $done',
    mend: ['cat', ':'],
  },
  argument: { rule: 'input-unread', bad: '[ -n "$1" ] && touch $done', mend: ['$1', '$(cat)'] },
  variable: {
    rule: 'variable-unset',
    bad: '[ -n "$TOOL_INPUT" ] && touch $done',
    mend: ['$TOOL_INPUT', '$(cat)'],
  },
  arguments: { rule: 'input-unread', bad: 'all=$@; [ -n "$all" ] && touch $done', mend: ['$@', '$(cat)'] },
  event: {
    rule: 'input-unread',
    bad: '[ -n "$HOOK_INPUT" ] && touch $done',
    mend: ['$HOOK_INPUT', '$(cat)'],
  },
  status: {
    rule: 'hook-cannot-block',
    bad: 'node_modules/.bin/eslint > /dev/null || true; if [ $? -ne 0 ]; then touch $done; fi',
    mend: ['|| true', ''],
  },
  errexit: {
    rule: 'hook-cannot-block',
    bad: 'set -e; node_modules/.bin/eslint > /dev/null; if [ $? -ne 0 ]; then touch $done; fi',
    mend: ['-e', '+e'],
  },
  increment: { rule: 'hook-cannot-block', bad: 'set -e; n=0; ((n++)); touch $done', mend: ['n++', '++n'] },
  whole: { rule: 'input-value', bad: "grep -q '^true' && touch $done", mend: ['^', ''] },
  question: {
    rule: 'input-unread',
    bad: 'read -p Sure a; [ "${a:-y}" = y ] && touch $done',
    mend: ['read -p Sure a', 'a=y'],
  },
  named: { rule: 'input-unread', bad: '[ -n "$COMMAND" ] && touch $done', mend: ['$COMMAND', '$(cat)'] },
  alone: {
    rule: 'output-unread',
    hosts: ['claude'],
    bad: 'grep -q true && echo "Warning: $told" >&2\nif [ -f gone ]; then exit 2; fi',
    mend: ['>&2', '>&2 && exit 2'],
  },
  idle: { rule: 'script-idle', bad: 'main() { touch $done; } #', mend: ['#', '; main'] },
  started: { rule: 'script-import', bad: 'bash ./gone.sh $done 2> /dev/null; true', mend: ['gone', 'touch'] },
  findings: {
    rule: 'output-unread',
    hosts: ['claude', 'codex'],
    bad: 'node_modules/.bin/eslint $told || true',
    mend: ['|| true', '>&2 || exit 2'],
  },
  reason: {
    rule: 'output-unread',
    hosts: ['claude'],
    bad: 'node_modules/.bin/eslint $told || exit 2',
    mend: ['||', '>&2 ||'],
  },
  stderr: {
    rule: 'output-unread',
    hosts: ['claude', 'codex'],
    bad: `echo '{"decision": "block", "reason": "$told"}' >&2`,
    mend: ['>&2', ''],
  },
  approved: {
    rule: 'output-unread',
    hosts: ['claude'],
    bad: `echo '{"decision": "approve", "reason": "Remember $told"}'`,
    mend: ['approve', 'block'],
  },
  beside: {
    rule: 'output-unread',
    hosts: ['claude'],
    bad: `echo '{"systemMessage": "Seen", "additionalContext": "$told"}'`,
    mend: ['"additionalContext"', '"decision": "block", "reason"'],
  },
  muted: {
    rule: 'output-unread',
    hosts: ['claude'],
    bad: `echo '{"decision": "block", "message": "$told"}'`,
    mend: ['message', 'reason'],
  },
};

const wordsOf = (name) => `zebra ${name}`;

function sandboxWith({ file, event, tool, isFlat }, scripts) {
  const hooks = scripts.map(([name]) => ({ type: 'command', command: `bash ./${name}.sh` }));
  const files = scripts.map(([name, code]) => [
    `${name}.sh`,
    code.replace('$done', `${name}.done`).replace('$told', wordsOf(name)),
  ]);
  return new Sandbox({
    [file]: isFlat
      ? { version: 1, hooks: { [event]: hooks } }
      : { hooks: { [event]: [{ matcher: tool, hooks }] } },
    'node_modules/.bin/eslint': executable('#!/bin/sh\necho "$@"; exit 1\n'),
    'touch.sh': 'touch "$1"',
    ...Object.fromEntries(files),
  });
}

for (const [id, host] of Object.entries(HOSTS))
  describe(`faults inside scripts, on ${id}`, () => {
    const cases = Object.entries(CASES).filter(([, { hosts }]) => hosts?.includes(id) ?? true);
    const play = (sandbox) => host.run(sandbox, { script: [host.shell('true')] });

    /** For each case, whether Tackle reports its rule, and whether it works. */
    async function outcomes(codeOf) {
      const sandbox = sandboxWith(
        host,
        cases.map(([name, each]) => [name, codeOf(each)]),
      );
      const found = findingsIn(sandbox).map(({ rule, inScript }) => `${rule} ${inScript?.source.path}`);
      const told = JSON.stringify((await play(sandbox)).requests);
      return cases.map(([name, { rule }]) => ({
        name,
        isReported: found.includes(`${rule} ${sandbox.path(`${name}.sh`)}`),
        works: sandbox.has(`${name}.done`) || told.includes(wordsOf(name)),
      }));
    }

    it('are reported, and keep the hook from working', async () => {
      const expected = cases.map(([name]) => ({ name, isReported: true, works: false }));
      assert.deepEqual(await outcomes(({ bad }) => bad), expected);
    });

    it('are not reported once they are mended, and the hook works', async () => {
      const expected = cases.map(([name]) => ({ name, isReported: false, works: true }));
      assert.deepEqual(await outcomes(({ bad, mend }) => bad.replace(mend[0], () => mend[1])), expected);
    });

    it('include each variable that people expect', async () => {
      const sandbox = sandboxWith(host, [['env', 'env > names']]);
      await play(sandbox);
      assert.deepEqual(
        sandbox
          .read('names')
          .match(/^\w+(?==)/gm)
          .filter((name) => onlyInInput.has(name)),
        [],
      );
    });
  });
