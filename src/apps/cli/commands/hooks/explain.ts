import type { Command } from 'commander';
import { hostsOfProject } from '../../../../analysis/inventory/activation';
import { activeOf } from '../../../../analysis/inventory/definitions';
import type { Definition, Inventory } from '../../../../analysis/inventory/model';
import { scan } from '../../../../analysis/inventory/scan';
import { nearest } from '../../../../analysis/rules/nearest';
import { isTool, KNOWN_TOOLS, parseCall } from '../../../../analysis/simulation/call';
import {
  explain as explanationOf,
  explanationAsText,
  type Explanation,
  type Subject,
} from '../../../../analysis/simulation/explain';
import { HOSTS } from '../../../../hosts';
import type { HostId } from '../../../../hosts/registry';
import { projectRelative } from '../../../../platform/paths';
import { currentContext } from '../../context';
import { formatOption, print, printJson, type FormatOptions } from '../../output';
import { hostOption, wrongUsage } from './usage';

const KINDS = ['skill', 'agent', 'tool'] as const;

/** A flag without a name of its own says what the argument is. */
type Options = FormatOptions & { readonly host?: HostId } & Partial<
    Record<(typeof KINDS)[number], string | true>
  >;

export function explain(hooks: Command): void {
  hooks
    .command('explain')
    .description('show which hooks run for a skill, an agent or a tool call, and why others do not')
    .argument('[name]', 'a skill, an agent, a tool, or a call such as "Bash(git push)"')
    .option('--skill [name]', 'the name is a skill')
    .option('--agent [name]', 'the name is an agent')
    .option('--tool [name]', 'the name is a tool; beside a skill or agent, the call that it makes')
    .addOption(hostOption('leave the other hosts out'))
    .addOption(formatOption())
    .action((name: string | undefined, options: Options) => {
      const host = options.host && HOSTS[options.host];
      const whole = scan(currentContext());
      const inventory = { ...whole, files: whole.files.filter((file) => file.host === (host ?? file.host)) };
      const subject = subjectOf(name, options, inventory);
      const explanation = explanationOf(inventory, subject.kind === 'tool' ? { ...subject, host } : subject);
      if (options.format === 'json') printJson(asJson(explanation, inventory.project));
      else print(explanationAsText(explanation, inventory.project));
    });
}

function subjectOf(name: string | undefined, options: Options, inventory: Inventory): Subject {
  const [skill, agent, tool] = KINDS.map((kind) => (options[kind] === true ? name : options[kind]));
  const call = tool === undefined ? undefined : parseCall(tool);
  if (skill !== undefined && agent !== undefined) wrongUsage('Give --skill or --agent, not both.');
  const wanted = skill ?? agent ?? (options.tool === true ? undefined : name);
  if (wanted === undefined)
    return call ? { kind: 'tool', ...call } : wrongUsage('Name a skill, an agent or a tool.');

  const kinds = (['skill', 'agent'] as const).filter(
    (kind) => (skill ?? agent) === undefined || options[kind],
  );
  const hosts = options.host ? [HOSTS[options.host]] : hostsOfProject(inventory);
  const mayBeTool = kinds.length > 1 && !call;
  const [subject, other] = [
    ...kinds
      .flatMap((kind) => definitionNamed(kind, wanted.replace(/^[/$]/, ''), inventory) ?? [])
      .map((file): Subject => ({ kind: 'definition', file, call })),
    ...(mayBeTool && isTool(parseCall(wanted).tool, hosts)
      ? [{ kind: 'tool', ...parseCall(wanted) } as const]
      : []),
  ];
  if (other) wrongUsage(`"${wanted}" names more than one thing. Add --skill, --agent or --tool.`);
  if (subject) return subject;
  const names = inventory.files.flatMap((file) => (file.kind === 'settings' ? [] : file.name));
  const meant = nearest(
    wanted,
    [...names, ...KNOWN_TOOLS].filter((each) => each !== wanted),
  );
  const sought = mayBeTool ? 'skill, agent or tool' : kinds.join(' or ');
  return wrongUsage(`There is no ${sought} "${wanted}" here.${meant ? ` Did you mean "${meant}"?` : ''}`);
}

/** The one that the host uses, or else one that it passes over. */
function definitionNamed(
  kind: Definition['kind'],
  name: string,
  inventory: Inventory,
): Definition | undefined {
  const file = inventory.files.find((each): each is Definition => each.kind === kind && each.name === name);
  return file && (activeOf(kind, file.host, inventory).get(name) ?? file);
}

function asJson({ stages, ...explanation }: Explanation, project: string): unknown {
  return {
    ...explanation,
    stages: stages.map(({ hooks, ...stage }) => ({
      ...stage,
      hooks: hooks.map(({ location: { file, line }, ...hook }) => ({
        ...hook,
        file: projectRelative(project, file),
        line,
      })),
    })),
  };
}
