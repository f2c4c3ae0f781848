// Whether each host tells its model of a skill as a session starts, and if not, why.
import type { Host } from '../../hosts/host';
import type { HostId } from '../../hosts/registry';
import { tokensIn } from '../../hosts/skill-listing';
import { forHostsInUse } from '../inventory/activation';
import { shadowedBy } from '../inventory/definitions';
import { isCommand, namesAt } from '../inventory/fields';
import { budgetAdvice, folderInstead, hiddenBy, listingOf, usedBeside } from '../inventory/listing';
import type { Definition, Inventory } from '../inventory/model';
import { readingsOf } from '../inventory/readers';
import { shown } from '../rules/shown';
import { obstaclesTo, type Obstacle } from '../status/obstacles';

/** Each reason why a skill is not offered, with the words for it. */
export const CAUSES = {
  'user-only': 'user-only',
  paths: 'waits for its paths',
  budget: 'cut by the budget',
  'name-only': 'listed by name only',
  'no-description': 'no description',
  shadowed: 'shadowed',
  off: 'switched off',
  untrusted: 'folder not trusted',
  'not-loaded': 'not loaded',
  'not-read': 'folder not read',
} as const;

interface Withheld {
  readonly cause: keyof typeof CAUSES;
  /** Sentences that start with the cause. */
  readonly why: string;
}

/** What one host does with one skill. It has no cause where the model gets the skill's whole entry. */
export interface Offer extends Partial<Withheld> {
  readonly host: HostId;
  /** What it adds to every request. */
  readonly tokens: number;
  /** Why the host refuses the skill although it tells the model of it. */
  readonly refusal?: string;
  /** Set where the model gets no descriptions, and chooses by name. */
  readonly omitsDescriptions?: boolean;
}

/** One for each host in use, except those that have a skill of their own by this name. */
export function offersOf(skill: Definition, inventory: Inventory): Offer[] {
  const readings = readingsOf(skill, inventory);
  const offers = usedBeside(skill.host, inventory).flatMap((host) => {
    const reading = readings.find((each) => each.host === host);
    return reading ? offerBy(reading, inventory) : (unreadBy(host, skill, inventory) ?? []);
  });
  const isJudged = offers.some(({ cause }) => cause !== 'not-read');
  // A folder that several hosts share tells nothing of which is used. Any other names its host.
  if (isJudged || (offers.length > 0 && readings.length > 1)) return offers;
  const hosts = forHostsInUse({ file: skill }, inventory).map(({ file }) => file.host);
  return [
    ...readings.filter(({ host }) => hosts.includes(host)).map((each) => offerBy(each, inventory)),
    ...offers,
  ];
}

function offerBy(skill: Definition, inventory: Inventory): Offer {
  const host = skill.host.id;
  const { entries, omitsDescriptions } = listingOf(skill.host, inventory);
  const entry = entries.get(skill);
  const obstacles = obstaclesTo({ file: skill }, inventory);
  // A skill that is off and has an entry is one that the host still lists.
  const refusal = entry && obstacles.find(({ kind }) => kind === 'off');
  const obstacle = obstacles.find((each) => each !== refusal);
  if (obstacle) return { host, tokens: 0, ...notLoaded(skill, obstacle, inventory) };
  if (!entry) return { host, tokens: 0, ...hidden(skill, inventory) };
  return {
    host,
    tokens: tokensIn(entry.text),
    refusal: refusal?.remark.message,
    omitsDescriptions,
    ...cut(skill, inventory),
  };
}

function unreadBy(host: Host, skill: Definition, inventory: Inventory): Offer | undefined {
  const { place } = skill;
  const folder =
    !place.plugin && !place.inCollection && !isCommand(skill) && folderInstead(host, skill, inventory);
  if (!folder) return undefined;
  const sentences = `${host.title} does not read ${shown(place.path, inventory)}. Link or copy the skill into ${shown(folder, inventory)}.`;
  return { host: host.id, tokens: 0, ...because('not-read', sentences) };
}

function notLoaded(skill: Definition, obstacle: Obstacle, inventory: Inventory): Withheld {
  const { kind, reason, remark } = obstacle;
  if (kind === 'off') return because('off', remark.message);
  if (kind === 'untrusted') return because('untrusted', reason);
  return shadowedBy(skill, inventory) ? because('shadowed', reason) : because('not-loaded', remark.message);
}

function hidden(skill: Definition, inventory: Inventory): Withheld | undefined {
  const { title, definitionFacts } = skill.host;
  const { userOnly } = definitionFacts;
  switch (hiddenBy(skill, inventory)) {
    case 'user-only': {
      const key =
        userOnly && ('key' in userOnly ? userOnly.key : `${userOnly.path.join('.')} in ${userOnly.file}`);
      return because('user-only', `${key ?? 'A setting'} hides it from the model, so only you can start it.`);
    }
    case 'paths': {
      const patterns = namesAt(skill, 'paths').map(({ text }) => text);
      return because(
        'paths',
        `${title} lists it once the model touches a file that matches ${patterns.join(', ')}.`,
      );
    }
    case 'no-description':
      return because('no-description', `${title} leaves out a plugin's skill that has none.`);
    case undefined:
      return undefined;
  }
}

function cut(skill: Definition, inventory: Inventory): Withheld | undefined {
  const { host } = skill;
  const { budget, entries } = listingOf(host, inventory);
  const { text, cutBy } = entries.get(skill) ?? {};
  if (!cutBy) return undefined;
  if (cutBy !== 'budget' && 'namesake' in cutBy)
    return because('shadowed', `${host.title} takes ${shown(cutBy.namesake.path, inventory)} instead.`);
  const seen = text ? 'the model sees only its name' : 'the model sees nothing of it';
  if (cutBy !== 'budget')
    return because(text ? 'name-only' : 'user-only', `${cutBy.setting} in the settings, so ${seen}.`);
  const room =
    budget &&
    `${host.title} has room for ${budget.size} of the ${budget.needed} ${budget.unit} that the skills take`;
  return because('budget', `${room ?? 'There is no room'}, so ${seen}. ${budgetAdvice(host, inventory)}`);
}

function because(cause: Withheld['cause'], sentences: string): Withheld {
  return { cause, why: `${CAUSES[cause].replace(/^./, (first) => first.toUpperCase())}: ${sentences}` };
}
