// Holds a rule against the real Claude Code.
import assert from 'node:assert/strict';
import { runClaude, toolResults } from '../../../support/claude.js';
import { bash } from '../../../support/model.js';
import { applyFix, findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';

export const SETTINGS = '.claude/settings.json';
export const DIR = '$CLAUDE_PROJECT_DIR';

/** A command that leaves a trace, and the test for it. */
export const MARK = 'touch "$HOME/ran"';
export const ran = ({ sandbox }) => sandbox.has('~/ran');

export const isBlocked = (run) => toolResults(run).some(({ content }) => /hook error/.test(content));

export const hook = (command = MARK, keys = {}) => ({ type: 'command', command, ...keys });

/** A settings file with one handler. */
export const on = (event, handler, matcher) => ({
  [SETTINGS]: { hooks: { [event]: [{ matcher, hooks: [handler] }] } },
});

/** A settings file that runs this command before a tool call. */
export const runs = (command, keys) => on('PreToolUse', hook(command, keys));

/** A table whose only sound hook leaves the trace, so that the trace says whether the rest cost it. */
export const withWitness = (table) => ({ Stop: [{ hooks: [hook()] }], ...table });

/**
 * Asserts that the host fails `works` on `bad`, where Tackle reports `rule`, and passes it on the twin, where
 * Tackle does not. The twin is `bad` with the `clean` files written over it, or else with the rule's fix applied.
 * With `blocks`, the host must also block the call, and the message must say so; without, neither.
 */
export async function prove(
  rule,
  severity,
  { bad, clean, works = ran, blocks = false, prepare, ...options },
) {
  const [broken, twin] = [new Sandbox(bad), new Sandbox(bad)];
  for (const sandbox of prepare ? [broken, twin] : []) await prepare(sandbox);
  const found = (sandbox) => findingsIn(sandbox).filter((finding) => finding.rule === rule);
  const findings = found(broken);
  assert.deepEqual(
    findings.map((finding) => finding.severity),
    [severity],
  );
  if (clean) twin.write(clean);
  else applyFix(found(twin)[0].fixes[0]);
  assert.deepEqual(
    findingsIn(twin)
      .filter((left) => left.severity === 'error' || left.rule === rule)
      .map(({ message }) => message),
    [],
  );

  const [failed, passed] = await Promise.all([broken, twin].map((sandbox) => play(sandbox, options)));
  assert.deepEqual({ bad: works(failed), twin: works(passed) }, { bad: false, twin: true });
  assert.deepEqual(
    { host: isBlocked(failed), tackle: /also blocks/.test(findings[0].message) },
    { host: blocks, tackle: blocks },
  );
  return failed;
}

export async function play(sandbox, options) {
  return { sandbox, ...(await runClaude(sandbox, { script: [bash('true')], ...options })) };
}

/** Options by which both the host and Tackle see the plugin in the folder `p`. */
export const PLUGIN = {
  args: ['--plugin-dir', 'p'],
  prepare: (sandbox) =>
    sandbox.write({
      'p/.claude-plugin/plugin.json': { name: 'p' },
      '~/.claude/settings.json': { enabledPlugins: { 'p@m': true } },
      '~/.claude/plugins/installed_plugins.json': {
        plugins: { 'p@m': [{ installPath: sandbox.path('p') }] },
      },
    }),
};

const definition = (hooks) =>
  `---\nname: a\ndescription: Does a thing.\nhooks: ${JSON.stringify(hooks)}\n---\nText.\n`;
export const skillWith = (hooks) => ({ '.claude/skills/a/SKILL.md': definition(hooks) });
export const agentWith = (hooks) => ({ '.claude/agents/a.md': definition(hooks) });

/** A settings file that runs this shell script. */
export const runsScript = (code, { event = 'PreToolUse', matcher, after = '' } = {}) => ({
  ...on(event, hook(`bash "${DIR}/h.sh"${after}`), matcher),
  'h.sh': code,
});
