import type { Site } from '../../../formats/script/summary';
import type { Rule } from '../rule';
import { isSetInSettings } from './support/launches';
import {
  hasUnknown,
  mentions,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';

/** Variables whose names say that they hold the event, or the call in it. */
const HOLDS_EVENT =
  /(^|_)(HOOK|EVENT|TOOL(_USE|_CALL)?)_(INPUT|PAYLOAD|DATA|JSON|CONTEXT|ARG|PARAM|RESULT|OUTPUT|FILE_PATH)/;
const NOT_EVENT = /_(DIR|LOG|MAX|LIMIT|SIZE|BYTES|CHARS|LINES|TOKENS|TIMEOUT)|(^|_)MAX_/;

/** The start of an assignment whose name says the same, so that a default is no more than a stopgap. */
const NAMES_SUBJECT = /\b(tool_?(name|input)|file_?path|(user_?)?prompt|payload)\s*=[^=;]*$/i;

export const inputUnread: Rule = {
  id: 'input-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const { summary } = script;
  for (const at of summary.emptyReads) {
    const message =
      'Standard input has been used up by now, so this reads nothing. Read it once into a variable, and take each field from there.';
    yield { at, message, topic: 'empty' };
  }
  if (summary.readsInput || hasUnknown(summary, 'code')) return;
  yield* fromArgument(script);
  yield* fromVariable(script);
}

function* fromArgument(script: HookScript): Generator<ScriptFault> {
  const { file, event, summary } = script;
  const isOption = (word: string): boolean => !file.host.hookFacts.tools.has(word);
  const first = summary.variables.find(
    ({ name, at, hasDefault, comparedWith }) =>
      name === '1' && (NAMES_SUBJECT.test(lineUpTo(at)) || (!hasDefault && !comparedWith.some(isOption))),
  );
  if (!first) return;
  const fields = file.host.hookFacts.payloads?.events[event];
  // Where the event has no call or prompt to hand over, an argument is an option, unless the script picks fields from it.
  const isWanted = (field: string): boolean =>
    field === 'tool_input' ||
    field === 'prompt' ||
    (field.includes('_') && mentions(script, new RegExp(`(\\.|(\\[|get\\()["'])${field}\\b`)));
  if (fields && !fields.some(isWanted)) return;
  const message = `This script expects an argument, but the hook's command gives none, and ${file.host.title} adds none. The event comes as JSON on standard input.`;
  yield { at: first.at, message };
}

function lineUpTo({ script, code: { span } }: Site): string {
  return script?.text.slice(script.text.lastIndexOf('\n', span.start) + 1, span.start) ?? '';
}

function* fromVariable({ file, summary, inventory }: HookScript): Generator<ScriptFault> {
  const { onlyInInput, set } = file.host.hookFacts.variables;
  // Of the common names, variable-unset tells.
  if (summary.variables.some(({ name }) => onlyInInput.has(name))) return;
  for (const { name, at, hasDefault } of summary.variables) {
    if (!HOLDS_EVENT.test(name) || NOT_EVENT.test(name) || hasDefault) continue;
    if (set.has(name) || isSetInSettings(file, inventory, name)) continue;
    const message = `This script expects the event in ${name}, which ${file.host.title} does not set. The event comes as JSON on standard input.`;
    yield { at, message, topic: 'variable' };
  }
}
