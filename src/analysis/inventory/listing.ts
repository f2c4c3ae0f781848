// What the model is told about each skill and agent on every turn, whether or not it uses them.
import { plainValue, treeAt } from '../../formats/tree';
import { NO_HOME, type Host } from '../../hosts/host';
import type { ListedSkill, Listing, ListingEntry } from '../../hosts/skill-listing';
import { perContent } from '../../platform/disk';
import { isInside } from '../../platform/paths';
import { clip, oneLine } from '../../platform/text';
import { hostsInUse, isUserOnly, switchOf } from './activation';
import { activeOf, perHost, shadowedBy } from './definitions';
import { factsOf, fieldsOf, effectiveText, isCommand, isLoaded, namesAt, textOf } from './fields';
import type { Definition, Inventory, SettingsFile } from './model';

const MAX_FIRST_LINE = 100;

export interface SkillListing extends Omit<Listing, 'entries'> {
  readonly entries: ReadonlyMap<Definition, ListingEntry>;
  /** From the first that finds no room. */
  readonly pastBudget: readonly Definition[];
}

/** What a skill or agent puts into the model's context. Unset if it puts nothing. */
export function listingText(file: Definition, inventory: Inventory): string | undefined {
  if (file.kind === 'skill')
    return listingOf(file.host, inventory).entries.get(file)?.text.trim() || undefined;
  return isInEffect(file, inventory)
    ? `- ${file.name}: ${agentDescription(file)} (Tools: ${toolsOf(file)})`
    : undefined;
}

const descriptionsOf = perContent(() => new Map<Host, string>());

/** All that a skill says about itself, before the host cuts it short. */
export function skillDescription(skill: Definition): string {
  const known = descriptionsOf(skill.source).get(skill.host);
  if (known !== undefined) return known;
  const description = textOf(skill, 'description') ?? firstLineOf(skill);
  const whenToUse = effectiveText(skill, 'when_to_use');
  const whole = oneLine(whenToUse ? `${description} - ${whenToUse}` : description);
  descriptionsOf(skill.source).set(skill.host, whole);
  return whole;
}

export const listingOf = perHost((host, inventory): SkillListing => {
  const precedence: readonly string[] = host.definitionFacts.precedence;
  const rankOf = ({ place }: Definition): number => precedence.indexOf(`${place.scope} ${place.kind}`);
  const files = new Map(
    inventory.files
      .filter((file): file is Definition => file.kind === 'skill' && file.host === host)
      .filter((file) => isInEffect(file, inventory) && !hiddenBy(file, inventory))
      .sort((a, b) => (a.place === b.place ? 0 : rankOf(a) - rankOf(b)))
      .map((file) => [asListed(file), file]),
  );
  const context = { ...inventory, setting: settingsOf(host, inventory) };
  const list = (skills: ListedSkill[]): Listing => host.definitionFacts.listSkills(skills, context);
  const all = [...files.keys()];
  const listing = list(all.filter(({ place }) => !place.inCollection));
  // People pick from a collection, so its skills do not share one budget.
  const alone = all.flatMap((skill) => (skill.place.inCollection ? [...list([skill]).entries] : []));
  const entries = new Map<Definition, ListingEntry>();
  for (const [skill, entry] of [...listing.entries, ...alone]) {
    const file = files.get(skill);
    if (file) entries.set(file, entry);
  }
  const pastBudget = [...entries].flatMap(([file, { cutBy }]) => (cutBy === 'budget' ? file : []));
  return { ...listing, entries, pastBudget };
});

export function budgetAdvice(host: Host, inventory: Inventory): string {
  const { budget, omitsDescriptions } = listingOf(host, inventory);
  return `${omitsDescriptions ? 'Switch skills off' : 'Shorten descriptions, switch skills off'}, or raise ${budget?.raisedBy ?? 'the budget'}.`;
}

/** What in a skill's own files keeps it out of the list as a session starts. */
export function hiddenBy(
  skill: Definition,
  inventory: Inventory,
): 'user-only' | 'paths' | 'no-description' | undefined {
  if (isUserOnly(skill, inventory)) return 'user-only';
  if (!factsOf(skill).keys.has('paths')) return undefined;
  if (skill.place.plugin) return hasDescription(skill) ? undefined : 'no-description';
  const isNarrowed = namesAt(skill, 'paths').some(({ text }) => !/^(\*\*)?(\/\*\*)?$/.test(text));
  return isNarrowed && !isCommand(skill) ? 'paths' : undefined;
}

export const usedBeside = perHost((_, inventory) => hostsInUse(inventory));

/** Where a skill would have to lie for a host that does not read it. Unset if that host has one by its name. */
export function folderInstead(host: Host, skill: Definition, inventory: Inventory): string | undefined {
  const { places = [], unjudgedFolders = [] } = inventory.setups.get(host) ?? {};
  if (activeOf('skill', host, inventory).has(skill.name)) return undefined;
  if (unjudgedFolders.some((folder) => isInside(folder, skill.source.path))) return undefined;
  return places.find(({ kind, scope }) => kind === 'skills' && scope === skill.place.scope)?.path;
}

export function hasDescription(skill: Definition): boolean {
  return (textOf(skill, 'description') ?? effectiveText(skill, 'when_to_use')) !== undefined;
}

function asListed(skill: Definition): ListedSkill {
  const { name, place, source, frontmatter } = skill;
  return {
    name,
    declaredName: textOf(skill, 'name'),
    description: skillDescription(skill),
    body: hasDescription(skill) ? undefined : source.text.slice(frontmatter.block?.end),
    path: source.path,
    place,
  };
}

function settingsOf(host: Host, { files, setups, environment }: Inventory): (...path: string[]) => unknown {
  // Settings wait for trust where their hooks do. Without a user, they count as they will once that is given.
  const isHeeded = ({ place: { scope } }: SettingsFile): boolean =>
    environment.home === NO_HOME || !setups.get(host)?.awaitsTrust?.({ kind: 'hook', name: '', scope });
  const roots = files.flatMap((file) =>
    file.kind === 'settings' && file.host === host && !file.place.plugin && !file.problem && isHeeded(file)
      ? (file.root ?? [])
      : [],
  );
  return (...path) => plainValue(roots.flatMap((root) => treeAt(root, ...path) ?? [])[0]);
}

function isInEffect(file: Definition, inventory: Inventory): boolean {
  if (!isLoaded(file) || shadowedBy(file, inventory)) return false;
  const off = switchOf({ file }, inventory);
  return !off || off.staysListed === true;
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
