// The lists under `permissions`. Deny comes before ask, and both before whatever a hook allows.
import { basename } from 'node:path';
import { readCommandLine } from '../../../formats/shell/command-line';
import { asFields, asList } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import type { CallSpec, PermissionRequest, PermissionRule } from '../../simulator';
import { isHeeded } from '../permission-syntax';
import { coversCommand, FILE_TOOLS, meets, readCondition, unwrapped } from './condition';

const LISTS = { deny: 'block', ask: 'ask', allow: 'allow' } as const;
/** Some of the programs that need no permission, and the wrappers that an allow rule looks through. */
const HARMLESS = ['true', 'echo', 'cd', 'pwd', 'ls', 'cat', 'head', 'tail', 'wc', 'grep'];
const HARMLESS_WRAPPERS = /^(timeout|time|nice|nohup|command)$/;

export function ruleFor(
  { call, settings }: PermissionRequest,
  context: ProjectContext,
): PermissionRule | undefined {
  for (const [list, outcome] of Object.entries(LISTS)) {
    const rules = settings
      .flatMap(({ permissions }) => asList(asFields(permissions)[list]))
      .map(String)
      .filter((rule) => isHeeded(list, rule));
    const whole = rules.find((rule) => !readCondition(rule).pattern && meets(rule, call, context));
    const text =
      whole ??
      (call.tool === 'Bash'
        ? onCommand(rules, call, outcome)
        : rules.find((rule) => covers(rule, call, outcome, context)));
    // A tool that is denied whole is not offered, and a file tool checks its path before any hook runs.
    const comesFirst = outcome === 'block' && (whole !== undefined || FILE_TOOLS.includes(call.tool));
    if (text) return { outcome, text, ...(comesFirst && { comesFirst }) };
  }
  return undefined;
}

/** Paths count only in rules for Read and Edit. Edit stands for each tool that writes, and what cannot be read cannot be written. */
function covers(
  rule: string,
  call: CallSpec,
  outcome: PermissionRule['outcome'],
  context: ProjectContext,
): boolean {
  const writes = FILE_TOOLS.includes(call.tool) && call.tool !== 'Read';
  const tools = writes ? ['Edit', ...(outcome === 'block' ? ['Read'] : [])] : [call.tool];
  return (
    readCondition(rule).pattern !== undefined && tools.some((tool) => meets(rule, { ...call, tool }, context))
  );
}

/** One command is enough to deny a line or ask about it, but each must be allowed. */
function onCommand(
  rules: readonly string[],
  { argument = '' }: CallSpec,
  outcome: PermissionRule['outcome'],
): string | undefined {
  const { commands, expansions, redirections } = readCommandLine(argument);
  const ruleOn = (words: readonly string[]): string | undefined =>
    rules.find((rule) => {
      const { tool, pattern } = readCondition(rule);
      return tool === 'Bash' && pattern !== undefined && coversCommand(pattern, words.join(' '));
    });
  if (outcome !== 'allow') {
    const forms = commands.flatMap(({ words }) => unwrapped(words));
    return [...forms, ...forms.map(([name = '', ...args]) => [basename(name), ...args])]
      .map(ruleOn)
      .find(Boolean);
  }
  if (expansions.length > 0 || redirections.some((path) => path !== '/dev/null')) return undefined;
  const allowing = commands
    .filter(({ words: [name = ''] }) => !HARMLESS.includes(name) || commands.length === 1)
    .map(({ words, setsVariables }) =>
      setsVariables ? undefined : unwrapped(words, HARMLESS_WRAPPERS).map(ruleOn).find(Boolean),
    );
  return allowing.every(Boolean) ? allowing[0] : undefined;
}
