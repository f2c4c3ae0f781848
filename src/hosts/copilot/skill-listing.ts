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
  let [needed, names] = [0, 0];
  for (const skill of sortedWithin(skills, ({ place }) => (place.scope === 'project' ? '' : place))) {
    const [text, name] = [entryOf(skill), `${nameOf(skill)}, `];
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

function entryOf(skill: ListedSkill): string {
  const { body, description, place } = skill;
  const told = body ? oneLine(body.replace(/^#.*/gm, '')).slice(0, MAX_DESCRIPTION) : description;
  const escaped = told.replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
  return `<skill>\n  <name>${nameOf(skill)}</name>\n  <description>${escaped}</description>\n  <location>${place.scope}</location>\n</skill>\n`;
}

function nameOf({ name, declaredName = name, place }: ListedSkill): string {
  return place.plugin ? declaredName : name;
}
