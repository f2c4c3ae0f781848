// What the model is told about each skill and agent on every turn, whether or not it uses them.
import { basename, dirname } from 'node:path';
import { plainValue, treeAt } from '../../formats/tree';
import type { Host } from '../../hosts/host';
import { clip, oneLine } from '../../platform/text';
import { asNumber } from '../../platform/unknown';
import { isUserOnly, switchOf } from './activation';
import { activeOf, perHost, shadowedBy } from './definitions';
import { factsOf, fieldsOf, effectiveText, isCommand, isLoaded, namesAt, textOf } from './fields';
import type { Definition, Inventory } from './model';

const MAX_FIRST_LINE = 100;

export interface SkillListing {
  /** In characters, as are the other lengths. */
  readonly budget: number;
  readonly maxDescription: number;
  /** What all descriptions would take, with those of the built-in skills. */
  readonly length: number;
  /** The skills that are listed by name alone, until use moves them up. */
  readonly pastBudget: ReadonlySet<Definition>;
}

/** The line that a skill or agent puts into the model's context, budget allowing. Unset if it puts none. */
export function listingText(file: Definition, inventory: Inventory): string | undefined {
  if (!isListed(file, inventory)) return undefined;
  if (file.kind === 'agent') return `- ${file.name}: ${agentDescription(file)} (Tools: ${toolsOf(file)})`;
  if (file.host.definitionFacts.listsSkillsByPath)
    return `- ${file.name}: (file: ${basename(dirname(file.source.path))}/${basename(file.source.path)})`;
  return `- ${file.name}: ${clip(skillDescription(file), limitsOf(file.host, inventory).maxDescription)}`;
}

/** All that a skill says about itself, before the host cuts it short. */
export function skillDescription(skill: Definition): string {
  const description = textOf(skill, 'description') ?? firstLineOf(skill);
  const whenToUse = effectiveText(skill, 'when_to_use');
  return oneLine(whenToUse ? `${description} - ${whenToUse}` : description);
}

/** Every skill gets its name listed. Descriptions then fill what is left, first come first served. */
export const listingOf = perHost((host, inventory): SkillListing => {
  const limits = limitsOf(host, inventory);
  const entries = Array.from(activeOf('skill', host, inventory).values()).flatMap((skill) => {
    const line = listingText(skill, inventory);
    const name = `- ${skill.name}\n`.length;
    return line ? [{ skill, name, description: line.length + 1 - name }] : [];
  });
  let length = entries.reduce(
    (sum, { name }) => sum + name,
    host.definitionFacts.listing?.builtInLength ?? 0,
  );
  let room = limits.budget - length;
  const pastBudget = new Set<Definition>();
  for (const { skill, description } of entries) {
    length += description;
    if (description > room) pastBudget.add(skill);
    else room -= description;
  }
  return { ...limits, length, pastBudget };
});

const limitsOf = perHost((host, inventory): Pick<SkillListing, 'budget' | 'maxDescription'> => {
  const facts = host.definitionFacts.listing;
  if (!facts) return { budget: Infinity, maxDescription: Infinity };
  const { key, usual } = facts.shareSetting;
  const variable = (name: string): unknown =>
    inventory.environment.variables[name] ?? setting(host, inventory, 'env', name);
  const named = variable(facts.modelVariable) ?? setting(host, inventory, 'model');
  const model = typeof named === 'string' ? named : '';
  const budget = facts.budgetByModel.find(([ids]) => ids.test(model))?.[1] ?? facts.budget;
  return {
    budget:
      Number(variable(facts.budgetVariable)) ||
      Math.round((budget * (asNumber(setting(host, inventory, key)) ?? usual)) / usual),
    maxDescription: asNumber(setting(host, inventory, facts.maxDescriptionSetting)) ?? facts.maxDescription,
  };
});

function setting(host: Host, { files }: Inventory, ...path: string[]): unknown {
  const values = files.flatMap((file) =>
    file.kind === 'settings' && file.host === host && !file.place.plugin && !file.problem
      ? (treeAt(file.root, ...path) ?? [])
      : [],
  );
  return plainValue(values[0]);
}

function isListed(file: Definition, inventory: Inventory): boolean {
  const { kind, place } = file;
  if (!isLoaded(file) || shadowedBy(file, inventory) || switchOf({ file }, inventory)) return false;
  if (kind === 'agent') return true;
  if (isUserOnly(file, inventory)) return false;
  if (place.plugin) return (textOf(file, 'description') ?? textOf(file, 'when_to_use')) !== undefined;
  return isCommand(file) || !factsOf(file).keys.has('paths') || namesAt(file, 'paths').length === 0;
}

function firstLineOf({ source, frontmatter }: Definition): string {
  const line = /\S.*/.exec(source.text.slice(frontmatter.block?.end))?.[0] ?? '';
  return clip(line.replace(/^#+\s+/, ''), MAX_FIRST_LINE);
}

function agentDescription(agent: Definition): string {
  const written =
    textOf(agent, 'description') ?? agent.place.declared?.description ?? textOf(agent, 'when_to_use');
  return written?.replaceAll('\\n', '\n') ?? `Agent from ${agent.place.plugin?.name ?? 'a'} plugin`;
}

function toolsOf(agent: Definition): string {
  const listed = (key: string): string =>
    [plainValue(treeAt(fieldsOf(agent), key))]
      .flat()
      .filter((item) => typeof item === 'string')
      .join(', ');
  const denied = listed('disallowedTools');
  return listed('tools') || (denied ? `All tools except ${denied}` : 'All tools');
}
