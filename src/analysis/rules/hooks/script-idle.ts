import type { Rule } from '../rule';
import { scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';

export const scriptIdle: Rule = {
  id: 'script-idle',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function faultsIn({ file, summary }: HookScript): ScriptFault[] {
  const message = `This script only defines functions. ${file.host.title} runs it as a program and calls none of them, so the hook does nothing. Read the JSON on standard input, and call the function with it.`;
  return summary.unknowns.length > 0 ? [] : summary.idleScripts.map((at) => ({ at, message }));
}
