import { basename, dirname } from 'node:path';
import { hostTitle } from '../../hosts/registry';
import { activeOf, shadowedBy } from '../inventory/definitions';
import { isCommand, textOf } from '../inventory/fields';
import type { Item } from '../inventory/item';
import type { Definition, Inventory } from '../inventory/model';
import { descriptionNote } from './description-note';
import { CAUSES, offersOf, type Offer } from './offer';

/** What a skill's row knows of why the model may not use it. */
export interface SkillFacts {
  /** What the hosts call it. A component's row goes by its id. */
  readonly name: string;
  readonly offers: readonly Offer[];
  /** On a description that gives the model nothing to choose by. */
  readonly note?: string;
}

export function skillFactsOf({ file, hook }: Item, inventory: Inventory): SkillFacts | undefined {
  if (hook ?? file.kind !== 'skill') return undefined;
  return { name: file.name, offers: offersOf(file, inventory), note: descriptionNote(file, inventory) };
}

export function isOffered({ offers }: SkillFacts): boolean {
  return offers.some(({ cause }) => !cause);
}

/** On the host that tells its model most. */
export function tokensOf({ offers }: SkillFacts): number {
  return Math.max(0, ...offers.map(({ tokens }) => tokens));
}

/** What the user should hear of. That a host does not read a skill matters only where no other does. */
export function withheldOffers({ offers }: SkillFacts): Offer[] {
  const read = offers.filter(({ cause }) => cause !== 'not-read');
  return (read.length > 0 ? read : offers).filter(({ cause }) => cause);
}

/** Such as "user-only". Empty where all is well. */
export function formatOffers(facts: SkillFacts): string {
  const causes = withheldOffers(facts).flatMap(({ cause, host }) =>
    cause ? (isOffered(facts) ? `${CAUSES[cause]} in ${hostTitle(host)}` : CAUSES[cause]) : [],
  );
  return [...new Set(causes), ...(facts.note ? ['vague description'] : [])].join(', ');
}

/** What a transcript may call it: hosts also go by its folder or its `name` key, where those differ. */
export function namesInUse(skill: Definition, inventory: Inventory): string[] {
  if (shadowedBy(skill, inventory)) return [];
  if (isCommand(skill)) return [skill.name];
  const taken = activeOf('skill', skill.host, inventory);
  const others = [basename(dirname(skill.source.path)), textOf(skill, 'name') ?? skill.name];
  const { plugin } = skill.place;
  const all = [...others, ...(plugin ? others.map((name) => `${plugin.name}:${name}`) : [])];
  return [...new Set([skill.name, ...all.filter((name) => !taken.has(name))])];
}
