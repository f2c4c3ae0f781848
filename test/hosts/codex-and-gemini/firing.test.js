import assert from 'node:assert/strict';
import { explain } from '../../../src/analysis/simulation/explain.ts';
import { hooksOf } from '../../../src/analysis/simulation/hook.ts';
import { samplePayload } from '../../../src/analysis/simulation/payload.ts';
import { runHook } from '../../../src/analysis/simulation/run.ts';
import { checkFile } from '../../../src/analysis/rules/check.ts';
import { applyPatch, execCommand, runCodex } from '../../support/codex.js';
import { runGemini, runShellCommand } from '../../support/gemini.js';
import { entry, healthIn, inventoryIn } from '../../support/inventory.js';
import { call } from '../../support/model.js';
import { executable, Sandbox } from '../../support/sandbox.js';
import { assertAgreement, mapped } from './support.js';

const HOSTS = {
  Codex: {
    file: '.codex/hooks.json',
    run: runCodex,
    shell: execCommand,
    edit: applyPatch('*** Add File: new.txt', '+new'),
    before: 'PreToolUse',
    events: [
      'SessionStart',
      'UserPromptSubmit',
      'PreModelRequest',
      'PreToolUse',
      'PostToolUse',
      'PostModelRequest',
      'Stop',
      'SessionEnd',
    ],
  },
  Gemini: {
    file: '.gemini/settings.json',
    run: runGemini,
    shell: runShellCommand,
    edit: call('write_file', { file_path: 'new.txt', content: 'new' }),
    before: 'BeforeTool',
    events: [
      'SessionStart',
      'BeforeAgent',
      'PreCompress',
      'BeforeToolSelection',
      'BeforeModel',
      'AfterModel',
      'BeforeTool',
      'AfterTool',
      'AfterAgent',
      'SessionEnd',
    ],
  },
};

const TOOL_MATCHERS = [
  '*',
  '',
  'Bash',
  'bash',
  '^Bas',
  'Bash, Edit',
  'Edit|Write',
  '^(Edit|Write)$',
  'Bash(git *)',
  'exec_command',
  'run_shell_command',
  'Run_Shell_Command',
  'write_file|replace',
  '(',
];
const START_MATCHERS = ['startup', 'startup|resume', '.*', 'Startup'];

/** Ways to start `mark.sh`. The project's path has a space. */
const STARTS = [
  './mark.sh',
  '$GEMINI_PROJECT_DIR/mark.sh',
  '"$GEMINI_PROJECT_DIR/mark.sh"',
  '"$CLAUDE_PROJECT_DIR"/mark.sh',
  '${CLAUDE_PROJECT_DIR}/mark.sh',
  '"${GEMINI_PROJECT_DIR}/mark.sh"',
  '"${CLAUDE_PROJECT_DIR:-.}/mark.sh"',
  '"$(git rev-parse --show-toplevel)/mark.sh"',
  '[[ -n x ]] && ./mark.sh',
  './gone.sh',
  './plain.sh',
  'no-such-program',
];

const reply = (answer, exit = 0) => `echo '${JSON.stringify(answer)}'; exit ${exit}`;
const specific = (fields) => ({ hookSpecificOutput: { hookEventName: 'EVENT', ...fields } });
const BLOCK = { decision: 'block', reason: 'SAID' };

/** What a hook does before a call. SAID stands for a word of the case's own. */
const ANSWERS = {
  silent: 'true',
  text: 'echo SAID',
  one: 'echo SAID >&2; exit 1',
  two: 'echo SAID >&2; exit 2',
  mute: 'exit 2',
  three: 'echo SAID; exit 3',
  missing: 'SAID',
  empty: reply({}, 2),
  block: reply(BLOCK),
  failed: reply(BLOCK, 1),
  reasonless: reply({ decision: 'block' }),
  deny: reply({ ...BLOCK, decision: 'deny' }),
  unknown: reply({ ...BLOCK, note: 1 }),
  suppressed: reply({ ...BLOCK, suppressOutput: true }),
  mixed: `echo Checking; ${reply(BLOCK)}`,
  permission: reply(specific({ permissionDecision: 'deny', permissionDecisionReason: 'SAID' })),
  unexplained: reply(specific({ permissionDecision: 'deny' })),
  nameless: reply({ hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'SAID' } }),
  ask: reply(specific({ permissionDecision: 'ask' })),
  context: reply(specific({ additionalContext: 'SAID' })),
  message: reply({ systemMessage: 'SAID' }),
};

/** What a hook prints when a session starts. */
const GREETINGS = {
  plain: 'echo SAID',
  bracket: "echo '[SAID] hello'",
  added: ANSWERS.context,
  note: ANSWERS.message,
};

for (const [title, { file, run, shell, edit, before, events }] of Object.entries(HOSTS)) {
  describe(`hooks on ${title}`, () => {
    it('have an error, and are said not to fire, exactly where they do not run', async () => {
      const mark = (index) => `./mark.sh ${index}`;
      const table = {
        [before]: TOOL_MATCHERS.map((matcher, index) => entry(mark(`t${index}`), { matcher })),
        SessionStart: [
          ...START_MATCHERS.map((matcher, index) => entry(mark(`s${index}`), { matcher })),
          ...STARTS.map((start, index) => entry(`${start} c${index}`)),
        ],
      };
      const sandbox = new Sandbox({
        [file]: { hooks: table },
        'mark.sh': executable('#!/bin/sh\ncat >>"$1.ran"\n'),
        'plain.sh': '#!/bin/sh\ncat >>"$1.ran"\n',
      });
      sandbox.git('init');
      await run(sandbox, { script: [shell('echo probe'), edit] });
      const inventory = inventoryIn(sandbox);
      const items = new Map(hooksOf(inventory).map((item) => [item.hook.command.split(' ').at(-1), item]));
      const { rows } = healthIn(sandbox);
      const names = [...items.keys()];
      assertAgreement(names, {
        // A tool that Tackle does not know may yet exist, so that is only a warning.
        isFaulted: (name) =>
          rows[names.indexOf(name)].state === 'broken' ||
          rows[names.indexOf(name)].remarks.some(({ message }) =>
            /no such tool|matches no tool/.test(message),
          ),
        isTaken: (name) => sandbox.has(`${name}.ran`),
      });

      const [{ hooks }] = explain(inventory, { kind: 'tool', tool: 'Bash' }).stages;
      const predicted = hooks.filter(({ runs }) => runs).map(({ location }) => location.line);
      const sawShell = (name) =>
        name.startsWith('t') &&
        sandbox.has(`${name}.ran`) &&
        sandbox.read(`${name}.ran`).includes('echo probe');
      assert.deepEqual(
        predicted,
        names.flatMap((name, index) => (sawShell(name) ? rows[index].location.line : [])),
      );
    });

    it('get the verdict and the payload that the host gives them', async () => {
      const script = (event) => (name, code) => [
        `${name}.sh`,
        code.replaceAll('SAID', `said-${name}-`).replace('EVENT', event),
      ];
      const table = Object.fromEntries(events.map((event) => [event, [entry(`cat >${event}.json`)]]));
      table[before].push(entry('sh "$(grep -o "touch [a-z]*" | cut -c7-).sh"'));
      table.SessionStart.push(...Object.keys(GREETINGS).map((name) => entry(`sh ${name}.sh`)));
      const sandbox = new Sandbox({
        [file]: { hooks: table },
        ...mapped(ANSWERS, script(before)),
        ...mapped(GREETINGS, script('SessionStart')),
      });
      const { requests } = await run(sandbox, {
        script: Object.keys(ANSWERS).map((name) => shell(`touch ${name}`)),
      });
      const told = JSON.stringify(requests.at(-1));
      const inventory = inventoryIn(sandbox);
      const itemWith = (text) => hooksOf(inventory).find(({ hook }) => hook.command.includes(text));

      for (const name of Object.keys({ ...ANSWERS, ...GREETINGS })) {
        const item = itemWith(name in ANSWERS ? 'grep' : `${name}.sh`);
        const payload = samplePayload(inventory, item).replace('git status', `touch ${name}`);
        const { outcome, toModel = '', verdict } = await runHook(inventory, item, payload);
        assert.deepEqual(
          { name, blocks: outcome === 'block', tells: toModel.includes(`said-${name}-`) },
          { name, blocks: name in ANSWERS && !sandbox.has(name), tells: told.includes(`said-${name}-`) },
        );
        assert.ok(verdict.startsWith(`${title} CLI will`));
      }
      for (const event of events) {
        const sample = JSON.parse(samplePayload(inventory, itemWith(`>${event}.json`)));
        assert.deepEqual(Object.keys(sample).sort(), Object.keys(sandbox.readJson(`${event}.json`)).sort());
      }
    });
  });
}

describe("Gemini's settings", () => {
  const { file } = HOSTS.Gemini;

  it('have a broken or disabled row exactly where the host skips a hook', async () => {
    const touch = (name, keys) => entry(`touch ${name}`, keys);
    const cases = {
      sound: touch('sound', { async: true, note: 1 }),
      text: touch('text', { timeout: '9000' }),
      seconds: entry(`node -e "fs.writeFileSync('seconds', '')"`, { timeout: 5 }),
      untyped: touch('untyped', { type: undefined }),
      http: touch('http', { type: 'http' }),
      bare: touch('bare').hooks[0],
      unlisted: { hooks: touch('unlisted').hooks[0] },
      named: touch('named', { name: 'lint' }),
      unnamed: touch('unnamed'),
    };
    const hooks = { SessionStart: Object.values(cases), Stop: [touch('claude')], disabled: [] };
    const settings = { $schema: 'x', hooksConfig: { disabled: ['lint', 'touch unnamed'] }, hooks };
    const defaulted = entry('x=set; touch "${x:-unset}"');
    hooks.SessionEnd = [defaulted];
    const sandbox = new Sandbox({ [file]: `// Ours\r\n${JSON.stringify(settings)} /* end */` });
    await runGemini(sandbox);
    const names = [...Object.keys(cases), 'claude'];
    const { rows } = healthIn(sandbox);
    assertAgreement(names, {
      isFaulted: (name) => rows[names.indexOf(name)].state !== 'healthy',
      isTaken: (name) => sandbox.has(name),
    });
    const inventory = inventoryIn(sandbox);
    assert.ok(sandbox.has('unset'));
    assert.ok(checkFile(inventory.files[0], inventory).some(({ rule }) => rule === 'variable-pasted'));
  });

  it('keep the host from starting where they have an error', async () => {
    for (const text of ['\ufeff{}', '{ "a": 1, }', '']) {
      const sandbox = new Sandbox({ [file]: text });
      assert.equal((await runGemini(sandbox)).code, 52);
      assert.match(healthIn(sandbox).notices[0].message, /refuses to start/);
    }
  });
});
