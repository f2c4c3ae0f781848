import type { Exit } from '../../../formats/script/summary';
import type { Rule } from '../rule';
import { blocksAt, endsTurn, exitsOf } from './support/replies';
import {
  hasUnknown,
  mentions,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';
import { eventFactsOf, runsInBackground } from './support/table';

/** Names by which a script counts its own rounds, or notes that it has had its say. */
const OWN_LIMIT =
  /max_?(iter|attempt|retr|block|loop|round|contin|nudge)|(attempt|iteration|retry|block|nudge)s?_?(count|file)|\battempts\b|consecutive|sentinel|cooldown|(marker|flag|stamp)_?(file|path)/i;

export const stopLoop: Rule = {
  id: 'stop-loop',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const { file, hook, summary } = script;
  const flag = eventFactsOf(file, hook)?.repeatFlag;
  if (!flag || runsInBackground(file, hook) || hasUnknown(summary, 'input') || hasUnknown(summary, 'code'))
    return;
  if (summary.fields.some(({ path }) => path[0] === flag)) return;
  // Of a script that looks for the flag in the wrong place, input-unread tells.
  if (!summary.readsInput && mentions(script, new RegExp(`\\.${flag}`))) return;
  if (summary.hasEffects && mentions(script, OWN_LIMIT)) return;
  const goesOn = (exit: Exit): boolean =>
    !exit.isRecovery &&
    blocksAt(script, { ...exit, prints: exit.prints.filter((print) => !endsTurn(script, print)) }) === 'yes';
  if (!exitsOf(script).some(goesOn)) return;
  const message = `It never reads ${flag}, but can make the agent go on, so ${file.host.title} may repeat paid turns until it gives up. Exit with 0 when that field of the input is true.`;
  yield { message, isSuspect: false };
}
