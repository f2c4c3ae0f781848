import { grouped } from '../../platform/grouped';
import { oneLine } from '../../platform/text';
import { sortedWithin, type ListedSkill, type ListingEntry, type ListSkills } from '../skill-listing';

export const MAX_DESCRIPTION = 1024;
const BUDGET_VARIABLE = 'SKILL_CHAR_BUDGET';
const USUAL_BUDGET = 15_000;
/** For the names of those past the budget, each with its comma. */
const ROOM_FOR_NAMES = 4956;
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

/** From the first skill that does not fit, only names follow, and those too have a limit. */
export const listSkills: ListSkills = (skills, { environment }) => {
  const size = Number(environment.variables[BUDGET_VARIABLE]) || USUAL_BUDGET;
  const entries = new Map<ListedSkill, ListingEntry>();
  const namesakes = grouped(skills, (skill) => [plainName(skill)]);
  let [needed, names] = [0, 0];
  for (const skill of sortedWithin(skills, ({ place }) => (place.scope === 'project' ? '' : place))) {
    const rivals = namesakes.get(plainName(skill)) ?? [];
    const namesake = skill.place.plugin && rivals.find(({ place }) => !place.plugin);
    if (namesake) {
      entries.set(skill, { text: '', cutBy: { namesake } });
      continue;
    }
    // A plugin's name comes first only where two plugins need telling apart.
    const called = skill.place.plugin && rivals.length > 1 ? skill.name : plainName(skill);
    const [text, name] = [entryOf(skill, called), `${called}, `];
    needed += text.length;
    if (needed > size) names += name.length;
    entries.set(
      skill,
      needed > size ? { text: names > ROOM_FOR_NAMES ? '' : name, cutBy: 'budget' } : { text },
    );
  }
  const raisedBy = `the variable ${BUDGET_VARIABLE}`;
  return { entries, budget: { size, needed, unit: 'characters', raisedBy } };
};

function entryOf({ body, description, place }: ListedSkill, name: string): string {
  const told = body ? oneLine(body.replace(/^#.*/gm, '')).slice(0, MAX_DESCRIPTION) : description;
  const escaped = told.replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
  return `<skill>\n  <name>${name}</name>\n  <description>${escaped}</description>\n  <location>${place.scope}</location>\n</skill>\n`;
}

function plainName({ name, declaredName, place }: ListedSkill): string {
  return place.plugin ? (declaredName ?? name.slice(place.plugin.name.length + 1)) : name;
}
