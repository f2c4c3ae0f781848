import type { Comparison } from '../../../formats/script/summary';
import { HOSTS } from '../../../hosts';
import { toolsOf } from '../../inventory/hook-summary';
import { isSameWord } from '../nearest';
import type { Rule } from '../rule';
import { withExpectedInput } from './support/expected-input';
import {
  mentions,
  replacing,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';
import { toolMeantBy } from './support/tool-names';
import { vainPatterns } from './support/vain-patterns';

export const inputValue: Rule = {
  id: 'input-value',
  check: (file, inventory) => scriptProblems(file, inventory, faultsWithInput),
};

const faultsWithInput = (script: HookScript): Iterable<ScriptFault> => faultsIn(withExpectedInput(script));

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const { host } = script.file;
  const { events, eventsByOtherName } = host.hookFacts;
  const spelt = (name: string, known: Iterable<string>): string | undefined =>
    [...known].find((each) => isSameWord(each, name));
  const { callFields, toolNames } = events.get(script.event) ?? {};
  const asSent = (tool: string): string => toolNames?.get(tool) ?? tool;
  yield* neverSent(script, callFields?.tool ?? 'tool_name', toolsOf(script)?.map(asSent), (name) => {
    const own = toolMeantBy(host, name);
    return own && asSent(own);
  });
  yield* neverSent(
    script,
    'hook_event_name',
    [script.event],
    (name) => spelt(name, events.keys()) ?? eventsByOtherName.get(name),
  );
  yield* vainPatterns(script);
}

/** `sent` is all that the field can be for this hook, and `ownName` gives the host's name for a literal. */
function* neverSent(
  script: HookScript,
  field: string,
  sent: readonly string[] | undefined,
  ownName: (name: string) => string | undefined,
): Generator<ScriptFault> {
  const {
    summary,
    file: { host },
  } = script;
  // A wrong spelling of the field must not hide a wrong name.
  const comparisons = summary.comparisons.filter(({ path }) => isSameWord(path.join('.'), field));
  // A script that knows this host's names too is written for several hosts.
  const knowsOwn = comparisons.some(
    ({ literal }) => sent?.includes(literal) ?? host.hookFacts.tools.has(literal),
  );
  const isOtherHosts = (name: string): boolean =>
    Object.values(HOSTS).some((other) => other !== host && other.hookFacts.tools.has(name));
  const misnamed = comparisons.flatMap((comparison): [Comparison, string][] => {
    if (knowsOwn && isOtherHosts(comparison.literal)) return [];
    const meant = ownName(comparison.literal);
    const isWrong = meant !== undefined && meant !== comparison.literal && (sent?.includes(meant) ?? true);
    return isWrong && !mentions(script, new RegExp(`^(?!\\s*(#|//|\\*)).*(["'|(]|^\\s*)${meant}["'|)]`, 'm'))
      ? [[comparison, meant]]
      : [];
  });
  for (const [{ at, literal }, meant] of misnamed) {
    const message = `${host.title} never sends "${literal}" as ${field}, even where a matcher has that name. It sends "${meant}".`;
    yield { at, message, fixes: replacing(script, at, literal, meant), topic: meant };
  }
  const [first] = comparisons;
  const isInert =
    !summary.hasEffects &&
    summary.unknowns.length === 0 &&
    summary.prints.every(({ isRecovery }) => isRecovery) &&
    summary.exits.every(({ code, isRecovery }) => code === 0 || isRecovery);
  if (!first || !sent || misnamed.length > 0 || !isInert || knowsOwn) return;
  yield {
    at: first.at,
    message: `For this hook, ${field} is ${sent.map((each) => `"${each}"`).join(' or ')} and never "${first.literal}", so the script does nothing.`,
  };
}
