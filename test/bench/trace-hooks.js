// What the script of Trace Hooks adds to a hook and to the agent's shell command, each started as Claude Code starts it.
import { execFileSync } from 'node:child_process';
import { succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const RUNS = 300;

const sandbox = new Sandbox();
await succeeds(sandbox.tackle('hooks', 'trace', 'on'));
const script = sandbox.readJson('.claude/settings.local.json').env.CLAUDE_CODE_SHELL_PREFIX;
const env = { ...sandbox.variables, CLAUDE_CODE_SESSION_ID: 'bench' };

function timeOf(shell, command) {
  const start = performance.now();
  execFileSync(shell, ['-c', command], { env });
  return performance.now() - start;
}

for (const [name, shell, command] of [
  ['a hook', '/bin/sh', 'true'],
  ['a shell command', '/bin/bash', 'true && pwd -P >| /dev/null'],
]) {
  const added = Array.from(
    { length: RUNS },
    () => timeOf(shell, `'${script}' '${command}'`) - timeOf(shell, command),
  );
  console.log(
    `Trace Hooks adds ${added.sort((a, b) => a - b)[RUNS >> 1].toFixed(1)} ms to ${name} (median of ${RUNS} pairs).`,
  );
}
