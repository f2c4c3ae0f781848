// The list of skills that a host puts into every request.
import { grouped } from '../platform/grouped';
import type { ConfigSource, ProjectContext } from './host';

const BYTES_PER_TOKEN = 4;

/** A skill that the host has loaded, and that nothing in its own files hides from the model. */
export interface ListedSkill {
  readonly name: string;
  /** The value of its `name` key. */
  readonly declaredName?: string;
  /** On one line. The first line of its text stands in for a missing one. */
  readonly description: string;
  /** Its text, where it has no description. */
  readonly body?: string;
  readonly path: string;
  readonly place: ConfigSource;
}

export interface ListingContext extends ProjectContext {
  /** The value in the strongest settings file that has one. */
  readonly setting: (...path: string[]) => unknown;
}

export interface ListingEntry {
  /** All that a request holds for the skill. It may be only its name, or nothing. */
  readonly text: string;
  /** Set where it gets less than a whole entry: for lack of room, since this setting says so, or for a skill of the same name. */
  readonly cutBy?: 'budget' | { readonly setting: string } | { readonly namesake: ListedSkill };
}

export interface Listing {
  /** In the order in which they get their room. */
  readonly entries: ReadonlyMap<ListedSkill, ListingEntry>;
  /** Unset where there is room for any number. */
  readonly budget?: {
    readonly size: number;
    /** What all whole entries would take. */
    readonly needed: number;
    readonly unit: 'characters' | 'tokens';
    /** The setting or variable that raises it, and where that stands. */
    readonly raisedBy: string;
  };
  /** Past this many characters, a description is cut. */
  readonly maxDescription?: number;
  /** Set where the model gets no descriptions, and chooses by name. */
  readonly omitsDescriptions?: boolean;
}

/** The skills come in order of precedence. */
export type ListSkills = (skills: readonly ListedSkill[], context: ListingContext) => Listing;

/** An estimate, since each model counts in its own way. */
export function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** Sorts by name within each group. The groups keep the order in which they first appear. */
export function sortedWithin(
  skills: readonly ListedSkill[],
  groupOf: (skill: ListedSkill) => unknown,
  compare = (a: string, b: string): number => Number(a > b) - Number(a < b),
): ListedSkill[] {
  const groups = grouped(skills, (skill) => [groupOf(skill)]);
  return [...groups.values()].flatMap((group) => group.toSorted((a, b) => compare(a.name, b.name)));
}
