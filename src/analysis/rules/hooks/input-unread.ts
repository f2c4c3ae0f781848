import type { Rule } from '../rule';
import { hasUnknown, scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';

export const inputUnread: Rule = {
  id: 'input-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn({ file, event, summary }: HookScript): Generator<ScriptFault> {
  for (const at of summary.emptyReads) {
    const message =
      'Standard input has been used up by now, so this reads nothing. Read it once into a variable, and take each field from there.';
    yield { at, message, topic: 'empty' };
  }
  const fields = file.host.hookFacts.payloads?.events[event];
  // Where the event has no call or prompt to hand over, an argument is the script's own option.
  const hasSubject = fields?.some((field) => field === 'tool_input' || field === 'prompt') ?? true;
  if (summary.readsInput || hasUnknown(summary, 'code') || !hasSubject) return;
  const first = summary.variables.find(
    ({ name, hasDefault, isCompared }) => name === '1' && !hasDefault && !isCompared,
  );
  if (!first) return;
  const message = `This script expects an argument, but the hook's command gives none, and ${file.host.title} adds none. The event comes as JSON on standard input.`;
  yield { at: first.at, message };
}
