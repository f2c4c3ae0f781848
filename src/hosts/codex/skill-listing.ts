import { join } from 'node:path';
import { grouped } from '../../platform/grouped';
import { projectRelative } from '../../platform/paths';
import { asNumber } from '../../platform/unknown';
import {
  sortedWithin,
  tokensIn,
  type ListedSkill,
  type ListingContext,
  type ListingEntry,
  type ListSkills,
} from '../skill-listing';
import { homeFolder } from './layers';

const USUAL_WINDOW = 272_000;
const LARGE_WINDOW = { models: /^gpt-6\.(1-(sol|terra)|2-sol)\b/, size: 500_000 };
const SHARE_OF_WINDOW = 0.02;
const MAX_BUDGET = 10_000;
const BUILT_IN_TOKENS = 50;
/** The table of the skills' folders counts against the budget only past this size. */
const FREE_ROOT_TOKENS = 36;
const MAX_DESCRIPTION = 1024;
const SCOPES = ['managed', 'project', 'user', 'plugin'];

/** Each skill is a name and a path. One that does not fit is left out, and a shorter one may follow it. */
export const listSkills: ListSkills = (skills, context) => {
  if (context.setting('skills', 'include_instructions') === false) {
    const cutBy = { setting: 'skills.include_instructions is false' };
    return { entries: new Map(skills.map((skill) => [skill, { text: '', cutBy }])) };
  }
  const byScope = skills.toSorted((a, b) => SCOPES.indexOf(a.place.scope) - SCOPES.indexOf(b.place.scope));
  // Of two paths to one file, it lists the one in its own folder.
  const namesakes = grouped(skills.toReversed(), ({ name }) => [name]);
  const size = budgetOf(context);
  let needed = BUILT_IN_TOKENS + rootTokens(skills, context);
  let room = size - needed;
  const entries = new Map<ListedSkill, ListingEntry>();
  for (const skill of sortedWithin(byScope, ({ place }) => place.scope)) {
    const namesake = namesakes
      .get(skill.name)
      ?.find(({ path }) => path === skill.path || context.disk.isSame(path, skill.path));
    if (namesake && namesake !== skill) {
      entries.set(skill, { text: '', cutBy: { namesake } });
      continue;
    }
    const text = lineOf(skill);
    const fits = tokensIn(text) <= room;
    needed += tokensIn(text);
    if (fits) room -= tokensIn(text);
    entries.set(skill, fits ? { text } : { text: '', cutBy: 'budget' });
  }
  const omitsDescriptions = context.setting('features', 'omit_skill_descriptions') !== false;
  // Descriptions share the room that is left.
  const share = Math.min(MAX_DESCRIPTION, Math.floor((room * 4) / skills.length));
  if (!omitsDescriptions && needed < size)
    for (const skill of skills.filter((each) => !entries.get(each)?.cutBy))
      entries.set(skill, { text: lineOf(skill, skill.description.slice(0, share)) });
  const raisedBy = 'skills.max_context_tokens in config.toml';
  return { entries, omitsDescriptions, budget: { size, needed, unit: 'tokens', raisedBy } };
};

function lineOf({ name, path, place }: ListedSkill, description = ''): string {
  return `- ${name}: ${description && `${description} `}(file: r0/${projectRelative(place.path, path)})\n`;
}

function rootTokens(skills: readonly ListedSkill[], { environment }: ListingContext): number {
  const roots = new Set([
    join(homeFolder(environment), 'skills/.system'),
    ...skills.map(({ place }) => place.path),
  ]);
  const table = Array.from(roots, (root) => `- \`r0\` = \`${root}\`\n`).join('');
  return Math.max(0, tokensIn(table) - FREE_ROOT_TOKENS);
}

function budgetOf({ setting }: ListingContext): number {
  const chosen = asNumber(setting('skills', 'max_context_tokens'));
  const usual = LARGE_WINDOW.models.test(String(setting('model'))) ? LARGE_WINDOW.size : USUAL_WINDOW;
  const window = asNumber(setting('model_context_window')) ?? usual;
  return chosen === undefined ? Math.floor(window * SHARE_OF_WINDOW) : Math.min(chosen, MAX_BUDGET);
}
