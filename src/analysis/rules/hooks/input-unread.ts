import type { Rule } from '../rule';
import { hasUnknown, scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';

export const inputUnread: Rule = {
  id: 'input-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn({ file, summary }: HookScript): Generator<ScriptFault> {
  for (const at of summary.emptyReads) {
    const message =
      'Standard input has been used up by now, so this reads nothing. Read it once into a variable, and take each field from there.';
    yield { at, message, topic: 'empty' };
  }
  if (summary.readsInput || hasUnknown(summary, 'code')) return;
  const first = summary.variables.find(({ name, hasDefault }) => name === '1' && !hasDefault);
  if (!first) return;
  const message = `This script expects an argument, but the hook's command gives none, and ${file.host.title} adds none. The event comes as JSON on standard input.`;
  yield { at: first.at, message };
}
