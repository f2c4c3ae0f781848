// Where a script expects the event in place of standard input, and what it would do if it got it there.
import type { Site, VariableRead } from '../../../../formats/script/summary';
import { HOSTS } from '../../../../hosts';
import { summarizeHook, toolsOf } from '../../../inventory/hook-summary';
import { isAside } from './intent';
import { isSetInSettings } from './launches';
import { hasUnknown, lineOf, mentions, type HookScript } from './script-rule';
import { toolMeantBy } from './tool-names';

/** Variables whose names say that they hold the event, or the call in it. */
const HOLDS_EVENT =
  /(^|_)(HOOK|EVENT|TOOL(_USE|_CALL)?)_(INPUT|PAYLOAD|DATA|JSON|CONTEXT|ARG|PARAM|RESULT|OUTPUT|FILE_PATH)|^\w+_(MODIFIED|CHANGED|EDITED|TARGET|CURRENT)_FILE/;
const HOLDS_SUBJECT =
  /^((edited_|changed_)?file_?(path|name)?s?|tool_?(name|input)|command|prompt|arguments)$/i;
/** The same, after a host's name. */
const HOSTS_EVENT = new RegExp(
  `^(${Object.keys(HOSTS).join('|').toUpperCase()})_(HOOK_)?(TOOL|EDIT|WRITE|FILE|SUBAGENT|STOP_REASON|LAST_|RESPONSE|EVENT|MESSAGE|USER_INPUT|CONVERSATION|TRANSCRIPT)`,
);
const NOT_EVENT =
  /_(DIR|LOG|MAX|LIMIT|SIZE|BYTES|CHARS|LINES|TOKENS|TIMEOUT|THRESHOLD|MODEL?|LEVEL|URL|ROOT|DEBUG|GUARD|CHECK|(EN|DIS)ABLE|SKIP|ALLOW)|(^|_)MAX_/;

/** An assignment whose name says the same, and a default that cannot stand in for that. */
const NAMES_SUBJECT = /\b(tool_?(name|input)|file_?path|(user_?)?prompt|payload)\s*=[^=]/i;
const PLACEHOLDER = /\b(unknown|none|null)\b/i;

const FIELDS_BY_NAME: readonly [RegExp, string[]][] = [
  [/file(_?path)?$/i, ['tool_input', 'file_path']],
  [/(command|cmd)$/i, ['tool_input', 'command']],
  [/tool(_?name)?$/i, ['tool_name']],
  [/tool_?(input|args|params)$/i, ['tool_input']],
];
const PERSONAL_PATH = /\/(Users|home)\//;

/** The first argument, where the script waits for the event there and gets none. */
export function expectedArgument(script: HookScript): VariableRead | undefined {
  const { file, event, summary } = script;
  if (summary.readsInput || hasUnknown(summary, 'code')) return undefined;
  const first = summary.variables.find((read) => isAwaited(script, read));
  const fields = file.host.hookFacts.payloads?.events[event];
  // Where the event has no call or prompt to hand over, an argument is an option, unless the script picks fields from it.
  const isWanted = (field: string): boolean =>
    field === 'tool_input' ||
    field === 'prompt' ||
    (field.includes('_') && mentions(script, new RegExp(`(\\.|(\\[|get\\()["'])${field}\\b`)));
  return first && (fields?.some(isWanted) ?? true) ? first : undefined;
}

function isAwaited({ file, summary }: HookScript, read: VariableRead): boolean {
  const { name, at, hasDefault, isTested, comparedWith } = read;
  if (name === '#') return !summary.hasEffects && summary.prints.every(isAside);
  if (name !== '1' && name !== '2') return false;
  const line = lineOf(at);
  if (NAMES_SUBJECT.test(line)) return !hasDefault || PLACEHOLDER.test(line);
  // A wrapper hands its arguments on, to a program that reads the input itself.
  const isHandedOn = hasUnknown(summary, 'input') && !isTested;
  return !hasDefault && !isHandedOn && comparedWith.every((word) => file.host.hookFacts.tools.has(word));
}

/** The variables of the author's own making that are to hold the event. The common ones are the host's `onlyInInput`. */
export function expectedVariables({ file, summary, inventory }: HookScript): VariableRead[] {
  const { onlyInInput } = file.host.hookFacts.variables;
  if (hasUnknown(summary, 'code')) return [];
  return summary.variables.filter(({ name, at, hasDefault, alternatives }) => {
    const isHosts = HOSTS_EVENT.test(name);
    const isOwn = HOLDS_EVENT.test(name) || (HOLDS_SUBJECT.test(name) && !hasDefault);
    const hasStandIn = hasDefault && (summary.readsInput || !(isHosts || PLACEHOLDER.test(lineOf(at))));
    return (
      (summary.readsInput ? isHosts && alternatives.size === 0 : isHosts || isOwn) &&
      !hasStandIn &&
      !NOT_EVENT.test(name) &&
      !onlyInInput.has(name) &&
      !Object.values(HOSTS).some(({ hookFacts }) => hookFacts.variables.set.has(name)) &&
      !isSetInSettings(file, inventory, name)
    );
  });
}

/** The hook as its author takes it to run, so that one fault does not hide those behind it. */
export function asIntended(written: HookScript): HookScript {
  const script = withExpectedInput(written);
  const { file, summary, inventory, assumed } = script;
  const tools = toolsOf(script) ?? [];
  const names = summary.comparisons.flatMap(({ path, literal }) =>
    path.join() === 'tool_name' ? literal : [],
  );
  const otherTools = [...new Set(names)].filter((name) => tools.includes(toolMeantBy(file.host, name) ?? ''));
  // A script that has a right name too is written for several hosts.
  if (otherTools.length === 0 || otherTools.some((name) => tools.includes(name))) return script;
  return { ...script, summary: summarizeHook(script, inventory, { assumed, otherTools }) ?? summary };
}

export function withExpectedInput(script: HookScript): HookScript {
  const { file, hook, summary, inventory } = script;
  if (summary.readsInput) return script;
  const { onlyInInput } = file.host.hookFacts.variables;
  const assumed = new Map<string, readonly string[]>();
  for (const { name } of expectedVariables(script)) assumed.set(name, fieldNamed(name));
  for (const { name } of summary.variables) {
    const field = onlyInInput.get(name);
    if (field && !isSetInSettings(file, inventory, name)) assumed.set(name, field.split('.'));
  }
  for (let number = 1; expectedArgument(script); number++) {
    const read = summary.variables.find(({ name }) => name === String(number));
    if (!read && number > 1) break;
    assumed.set(String(number), fieldNamed(targetOf(read?.at)));
  }
  if (assumed.size === 0 && !PERSONAL_PATH.test(hook.command ?? '')) return script;
  return { ...script, summary: summarizeHook(script, inventory, { assumed }) ?? summary, assumed };
}

/** The variable that this line assigns to. */
const targetOf = (at: Site | undefined): string => /(\w+)\s*=[^=]/.exec(at ? lineOf(at) : '')?.[1] ?? '';

const fieldNamed = (name: string): string[] => FIELDS_BY_NAME.find(([names]) => names.test(name))?.[1] ?? [];
