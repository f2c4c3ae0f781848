// The verdict on a call against what the real host does with it. BATCHES=20 tries 240 combinations on each host.
import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { simulate, withScratchCopy } from '../../../src/analysis/simulation/simulate.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { runClaude, toolResults } from '../../support/claude.js';
import { applyPatch, execCommand, runCodex } from '../../support/codex.js';
import { dataOf, runCopilot, shell } from '../../support/copilot.js';
import { runGemini, runShellCommand } from '../../support/gemini.js';
import { inventoryIn } from '../../support/inventory.js';
import { bash, call } from '../../support/model.js';
import { Sandbox } from '../../support/sandbox.js';
import { batchFor, specific } from './combinations.js';

const BATCHES = Number(process.env.BATCHES ?? 1);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const timeout = 240_000;
const STOPPED = { fate: 'stopped' };

const CLAUDE_RULES = [
  'Bash(touch *)',
  'Bash(touch -m:*)',
  'Bash(mkdir *)',
  'Bash(mkdir -p *)',
  'Bash(tee *)',
  'Bash(* mark-3-x)',
  'Edit(docs/**)',
  'Edit(*.js)',
  'Write(*.md)',
  'Read(/src/**)',
];
const PREFIXES = ['touch', 'touch -m', 'mkdir', 'mkdir -p', 'tee'];

/** `run` gives the host's result, and `results` what the model got back for each call. */
const DESCRIPTIONS = {
  claude: {
    events: { before: 'PreToolUse', asking: 'PermissionRequest', after: 'PostToolUse' },
    matchers: ['', '*', 'Bash', 'Bash', 'Edit', 'Edit|Write', '^W', 'bash'],
    options: ['Bash(touch *)', 'Bash(mkdir:*)', 'Write(*.md)', 'Edit(docs/**)']
      .map((rule) => ({ if: rule }))
      .concat({ onFailure: 'block' }),
    canBeStrict: true,
    // Of several reasons for a block, the model gets the one that happens to come last.
    reasonsRace: true,
    rewrites: (command) => specific('PreToolUse', { updatedInput: { command } }),
    settings: (hooks, { some, oneIn }) => ({
      '.claude/settings.json': {
        hooks,
        permissions: { deny: some(CLAUDE_RULES, 9), ask: some(CLAUDE_RULES, 6) },
      },
      '.claude/settings.local.json': {
        disableAllHooks: oneIn(15),
        permissions: { allow: some(CLAUDE_RULES, 2), deny: some(['Write'], 10) },
      },
    }),
    calls: (sandbox) => ({
      Bash: bash,
      Write: (path, content) => call('Write', { file_path: sandbox.path(path), content }),
    }),
    run: (sandbox, script, isStrict) =>
      runClaude(sandbox, { script, timeout, allowTools: !isStrict, args: ['--permission-mode', 'default'] }),
    results: (run) => toolResults(run).map(({ content }) => JSON.stringify(content)),
    asks: /haven't granted|requires? approval|needs approval|can't be checked/,
  },
  codex: {
    events: { before: 'PreToolUse', asking: 'PermissionRequest', after: 'PostToolUse' },
    matchers: ['', '*', 'Bash', 'Bash', 'Edit', 'apply_patch|Bash', '^B', 'bash'],
    options: [{ onFailure: 'block' }, { timeout: 60 }],
    rewrites: (command) => specific('PreToolUse', { permissionDecision: 'allow', updatedInput: { command } }),
    settings: (hooks, { some, pick, oneIn }) => ({
      '.codex/hooks.json': { hooks },
      '.codex/config.toml': oneIn(15) ? '[features]\nhooks = false\n' : '',
      [`${pick(['', '~/'])}.codex/rules/own.rules`]: some(PREFIXES, 3)
        .map(
          (prefix) =>
            `prefix_rule(pattern=${JSON.stringify(prefix.split(' '))}, decision="${pick(['allow', 'prompt', 'forbidden'])}")\n`,
        )
        .join(''),
    }),
    calls: () => ({
      Bash: (command) => execCommand(command, { login: false }),
      Write: (path) => applyPatch(`*** Add File: ${path}`, '+text'),
    }),
    run: (sandbox, script) => runCodex(sandbox, { script, timeout }),
    results: ({ requests }) =>
      requests
        .at(-1)
        .input.filter(({ type }) => type?.endsWith('_output'))
        .map(({ output }) => JSON.stringify(output)),
    asks: /approval request failed/,
  },
  gemini: {
    events: { before: 'BeforeTool', after: 'AfterTool' },
    matchers: ['', '*', 'run_shell_command', 'shell', 'replace', 'write_file|replace', '^r', 'Bash'],
    options: [{ name: 'off' }, { name: 'own' }, { async: true }],
    rewrites: (command) => specific('BeforeTool', { tool_input: { command } }),
    settings: (hooks, { some, pick, oneIn }) => ({
      '.gemini/settings.json': {
        hooks,
        hooksConfig: { enabled: !oneIn(15), disabled: ['off'] },
        tools: {
          exclude: some(['write_file', 'run_shell_command(touch)'], 8),
          allowed: oneIn(4) ? some(PREFIXES, 2).map((prefix) => `run_shell_command(${prefix})`) : [],
          confirmationRequired: some(['write_file'], 5),
        },
      },
      '~/.gemini/policies/own.toml': some(PREFIXES, 4)
        .map(
          (prefix, index) =>
            `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${prefix}"\ndecision = "${pick(['allow', 'ask_user', 'deny'])}"\npriority = ${pick([100, 500]) + index}\n`,
        )
        .join(''),
    }),
    calls: () => ({
      Bash: runShellCommand,
      Write: (path, content) => call('write_file', { file_path: path, content }),
    }),
    run: (sandbox, script) => runGemini(sandbox, { script, timeout }),
    results: ({ requests }) =>
      requests
        .at(-1)
        .contents.flatMap(({ parts }) =>
          parts.flatMap(({ functionResponse }) =>
            functionResponse ? JSON.stringify(functionResponse.response) : [],
          ),
        ),
    // Without a terminal it refuses what it would ask about, in the same words. So it does with any nested command.
    distrustsNesting: true,
  },
  copilot: {
    events: { before: 'preToolUse', after: 'postToolUse' },
    matchers: [undefined, '.*', 'bash', 'bash', 'edit', 'create|edit', 'b.*', 'Bash'],
    options: [{ timeoutSec: 60 }, { async: true }],
    readsTopLevel: true,
    rewrites: (command) => ({ modifiedArgs: { command, description: 'Work' } }),
    settings: ({ preToolUse, postToolUse }, { oneIn }) => {
      const flat = (entries) => entries.map(({ matcher, hooks: [handler] }) => ({ matcher, ...handler }));
      // Now and then, some of them stand in Claude Code's settings, which it reads too.
      const borrowed = oneIn(2) ? preToolUse.splice(-2) : [];
      return {
        '.github/hooks/own.json': {
          version: 1,
          hooks: { preToolUse: flat(preToolUse), postToolUse: flat(postToolUse) },
        },
        '.claude/settings.json': { disableAllHooks: oneIn(15), hooks: { PreToolUse: borrowed } },
      };
    },
    calls: (sandbox) => ({
      Bash: shell,
      Write: (path, content) => call('create', { path: sandbox.path(path), file_text: content }),
    }),
    run: (sandbox, script) => runCopilot(sandbox, { script, timeout }),
    results: (run) =>
      dataOf(run, 'tool.execution_complete').map((data) => JSON.stringify(data.error ?? data.result)),
    asks: /needs approval|unable to ask|could not request permission/,
  },
};

const saidIn = (text, index) => [...new Set(text.match(new RegExp(`said-${index}-\\w+`, 'g')))].sort();

function hooksRun(sandbox, index) {
  return sandbox
    .read('~/ran')
    .split('\n')
    .filter((line) => line.startsWith(`${index} `))
    .sort();
}

async function observe(host, { files, calls, isStrict }) {
  const sandbox = new Sandbox(files);
  const script = calls.map(({ call: { tool, argument, content } }) =>
    host.calls(sandbox)[tool](argument, content),
  );
  const run = await host.run(sandbox, script, isStrict);
  const [results, heard] = [host.results(run), JSON.stringify(run.requests.at(-1))];
  assert.ok(run.requests.length >= calls.length, run.stderr);
  // After a stop, the model is not asked again.
  return calls.map(({ mark }, index) =>
    index + 1 === run.requests.length
      ? STOPPED
      : {
          fate: sandbox.has(mark) ? 'ran' : host.asks?.test(results[index]) ? 'asked' : 'refused',
          hooks: hooksRun(sandbox, index),
          told: saidIn(heard, index),
        },
  );
}

function predict(id, { files, calls, isStrict }) {
  const sandbox = new Sandbox(files);
  const inventory = inventoryIn(sandbox);
  return withScratchCopy(inventory, async (copy) => {
    const predictions = [];
    for (const [index, scenario] of calls.entries()) {
      const {
        outcome,
        hooksOutcome,
        hooks,
        toModel = '',
      } = await simulate(inventory, copy, HOSTS[id], scenario, {
        assumesApproval: true,
      });
      // A strict host asks about every call that nothing has allowed.
      const asks = outcome === 'ask' || (isStrict && outcome !== 'allow');
      const fate =
        outcome === 'block' ? 'refused' : asks ? (DESCRIPTIONS[id].asks ? 'asked' : 'refused') : 'ran';
      // A hook's question, with no one to answer it, ends the run of a host that has no words for asking.
      const isOver = outcome === 'stop' || (hooksOutcome === 'ask' && !DESCRIPTIONS[id].asks);
      const refusing = hooks.filter(
        (hook) => hook.outcome === 'block' && hook.event !== DESCRIPTIONS[id].events.after,
      );
      const unsure =
        DESCRIPTIONS[id].reasonsRace && refusing.length > 1
          ? refusing.map((hook) => hook.toModel).join()
          : '';
      predictions.push(
        isOver ? STOPPED : { fate, hooks: hooksRun(sandbox, index), told: saidIn(toModel, index), unsure },
      );
    }
    return predictions;
  });
}

for (const [id, host] of Object.entries(DESCRIPTIONS))
  describe(`the verdict on a call, against ${HOSTS[id].title}`, () => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + BATCHES; seed++)
      it(`agrees on what becomes of it, which hooks run and what the model is told, for seed ${seed}`, async () => {
        const batch = batchFor(host, seed);
        const predicted = await predict(id, batch);
        const comparable = ({ fate, hooks, told }, index) => ({
          ...batch.calls[index].call,
          fate,
          hooks,
          told: told?.filter((text) => !predicted[index].unsure?.includes(text)),
        });
        assert.deepEqual(predicted.map(comparable), (await observe(host, batch)).map(comparable));
      });
  });
