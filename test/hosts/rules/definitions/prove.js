// Sets what Tackle says about skills and agents against what the real Claude Code does with them.
import assert from 'node:assert/strict';
import { runClaude } from '../../../support/claude.js';
import { call } from '../../../support/model.js';
import { applyFix, findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';

/**
 * Runs the host on `files`, in which `rule` must report the given `severities`, and again on their clean twin:
 * what `mend` (files to write, or a function) and then the rule's own fixes make of them.
 * `observe` must give `before`, and then `after`.
 */
export async function prove(rule, { files, severities, mend = {}, options, observe, before, after }) {
  const sandbox = new Sandbox(files);
  const findings = () => findingsIn(sandbox).filter((finding) => finding.rule === rule);
  assert.deepEqual(
    findings().map(({ severity }) => severity),
    severities,
  );
  assert.deepEqual(observe(await runClaude(sandbox, options), sandbox), before);

  if (typeof mend === 'function') mend(sandbox);
  else sandbox.write(mend);
  for (let left = findings().length; left > 0; left--) applyFix(findings()[0].fixes[0]);
  assert.deepEqual(
    findings().map(({ message }) => message),
    [],
  );
  assert.deepEqual(observe(await runClaude(sandbox, options), sandbox), after);
}

/** All that a request says to the model. */
export function textOf({ system, messages }) {
  const blocks = [system, ...messages.map(({ content }) => content)].flat();
  return blocks.map((block) => block.text ?? block).join('\n');
}

/** An observer of what the model is told about these skills or agents: `null` for one that is not listed. */
export const listed =
  (...names) =>
  ({ requests }) => {
    const lines = textOf(requests[0]).split('\n');
    return names.map((name) => {
      const line = lines.find((each) => each === `- ${name}` || each.startsWith(`- ${name}: `));
      return line?.slice(`- ${name}: `.length).replace(' (Tools: All tools)', '') ?? null;
    });
  };

/** Options for a run whose second request is the first of this agent's. */
export const delegateTo = (name, ...script) => ({
  script: [
    call('Agent', { subagent_type: name, description: 'Work', prompt: 'Go.', run_in_background: false }),
    ...script,
  ],
});

export const toolsIn = ({ tools }) => tools.map(({ name }) => name);
