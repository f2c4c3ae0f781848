// The lists under `tools` in the settings, and the user's policy files. The rule with the highest priority decides.
import { join } from 'node:path';
import { readCommandLine } from '../../../formats/shell/command-line';
import { asFields, asList, asNumber, asText, type Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { matchesAny } from '../../patterns';
import { readSettings } from '../../settings-format';
import type { PermissionRequest, PermissionRule } from '../../simulator';
import { homeOf } from '../survey';
import { toolFor } from '../tools';

const DECISIONS = new Map(Object.entries({ deny: 'block', ask_user: 'ask', allow: 'allow' } as const));

interface Rule extends PermissionRule {
  readonly tool: string;
  /** On the scale of the user's policy files. */
  readonly priority: number;
  /** Unset for a rule about the whole tool. */
  readonly fits?: (command: string) => boolean;
}

export function ruleFor(
  { call, settings, outcome }: PermissionRequest,
  context: ProjectContext,
): PermissionRule | undefined {
  const rules = [...inSettings(settings), ...inPolicies(context)]
    .filter(({ tool }) => (tool.endsWith('*') ? call.tool.startsWith(tool.slice(0, -1)) : tool === call.tool))
    .sort((a, b) => b.priority - a.priority);
  const [first] = rules;
  // A tool that is denied whole is not offered.
  if (first?.outcome === 'block' && !first.fits)
    return { outcome: 'block', text: first.text, comesFirst: true };
  // A hook's stop or question takes the place of any rule, even of a denial.
  if (outcome === 'stop' || outcome === 'ask') return undefined;
  const line = call.tool === toolFor.shell ? (call.argument ?? '') : '';
  const found = [line, ...readCommandLine(line).commands.map(({ text }) => text)].map((command) =>
    rules.find(({ fits }) => fits?.(command) ?? true),
  );
  const rule =
    found.find((each) => each?.outcome === 'block') ??
    found.find((each) => each?.outcome === 'ask') ??
    (found.every(Boolean) ? found[0] : undefined);
  return rule && { outcome: rule.outcome, text: rule.text };
}

function inSettings(settings: readonly Fields[]): Rule[] {
  const lists = (key: string): unknown[] =>
    settings.flatMap(({ tools }) => (asFields(tools)[key] === undefined ? [] : [asFields(tools)[key]]));
  const rulesIn = (key: string, list: unknown, outcome: Rule['outcome'], priority: number): Rule[] =>
    asList(list)
      .map(String)
      .map((written) => {
        const [, name = written, prefix] = (outcome === 'allow' && /^([\w-]+)\((.*)\)$/.exec(written)) || [];
        const tool = name === 'ShellTool' ? toolFor.shell : name;
        const fits = prefix && tool === toolFor.shell ? startsWith([prefix]) : undefined;
        return { tool, outcome, priority, fits, text: `${written} in tools.${key}` };
      });
  const allowed = rulesIn('allowed', lists('allowed')[0], 'allow', 300);
  const [core] = lists('core');
  const otherwise = (tool: string, key: string, priority: number): Rule => ({
    tool,
    priority,
    outcome: 'block',
    text: `tools.${key}, which does not list it`,
  });
  return [
    ...rulesIn('exclude', lists('exclude').flat(), 'block', 400),
    ...rulesIn('confirmationRequired', lists('confirmationRequired')[0], 'ask', 350),
    ...allowed,
    // To allow some commands is to deny all others.
    ...(allowed.some(({ fits }) => fits) ? [otherwise(toolFor.shell, 'allowed', 290)] : []),
    ...rulesIn('core', core, 'allow', 250),
    ...(core ? [otherwise('*', 'core', 240)] : []),
  ];
}

/** A rule that depends on more than the tool and the command is left out. */
function inPolicies({ environment, disk }: ProjectContext): Rule[] {
  const folder = join(homeOf(environment), '.gemini/policies');
  const files = disk.list(folder).filter((name) => name.endsWith('.toml'));
  return files.flatMap((file) =>
    asList(readSettings(disk, join(folder, file), 'toml').rule).flatMap((written) => {
      const {
        toolName,
        commandPrefix,
        commandRegex,
        decision,
        priority,
        modes,
        argsPattern,
        subagent,
        mcpName,
        toolAnnotations,
      } = asFields(written);
      const outcome = DECISIONS.get(String(decision));
      if (
        !outcome ||
        (argsPattern ?? subagent ?? mcpName ?? toolAnnotations) ||
        (modes && !asList(modes).includes('default'))
      )
        return [];
      const [prefixes, pattern] = [[commandPrefix ?? []].flat().map(String), asText(commandRegex)];
      const fits =
        prefixes.length > 0
          ? startsWith(prefixes)
          : pattern
            ? (command: string) => matchesAny(`^(?:${pattern})`, [`${command}"`])
            : undefined;
      return [toolName ?? []]
        .flat()
        .map(String)
        .map((tool) => ({
          tool,
          outcome,
          fits,
          priority: asNumber(priority) ?? 0,
          text: `for ${prefixes.join(', ') || (pattern ?? tool)} in ${file}`,
        }));
    }),
  );
}

function startsWith(prefixes: readonly string[]): (command: string) => boolean {
  return (command) => prefixes.some((prefix) => `${command.trim()} `.startsWith(`${prefix} `));
}
