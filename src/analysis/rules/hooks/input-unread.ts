import type { VariableRead } from '../../../formats/script/summary';
import type { Rule } from '../rule';
import { isAside } from './support/intent';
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
  /(^|_)(HOOK|EVENT|TOOL(_USE|_CALL)?)_(INPUT|PAYLOAD|DATA|JSON|CONTEXT|ARG|PARAM|RESULT|OUTPUT|FILE_PATH)|^\w+_(MODIFIED|CHANGED|EDITED|TARGET|CURRENT)_FILE/;
const NOT_EVENT = /_(DIR|LOG|MAX|LIMIT|SIZE|BYTES|CHARS|LINES|TOKENS|TIMEOUT)|(^|_)MAX_/;

/** An assignment whose name says the same, and a default that cannot stand in for that. */
const NAMES_SUBJECT = /\b(tool_?(name|input)|file_?path|(user_?)?prompt|payload)\s*=[^=]/i;
const PLACEHOLDER = /\b(unknown|none|null)\b/i;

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
  const first = summary.variables.find((read) => isAwaited(script, read));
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

function isAwaited({ file, summary }: HookScript, read: VariableRead): boolean {
  const { name, at, hasDefault, isTested, comparedWith } = read;
  if (name === '#') return !summary.hasEffects && summary.prints.every(isAside);
  if (name !== '1') return false;
  const text = at.script?.text ?? '';
  const [line = ''] = text.slice(text.lastIndexOf('\n', at.code.span.start) + 1).split('\n', 1);
  if (NAMES_SUBJECT.test(line)) return !hasDefault || PLACEHOLDER.test(line);
  // A wrapper hands its arguments on, to a program that reads the input itself.
  const isHandedOn = hasUnknown(summary, 'input') && !isTested;
  return !hasDefault && !isHandedOn && comparedWith.every((word) => file.host.hookFacts.tools.has(word));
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
