import { widthOf } from '../../platform/columns';
import { clip } from '../../platform/text';
import { asFields, asNumber, asText } from '../../platform/unknown';
import {
  sortedWithin,
  type ListedSkill,
  type ListingContext,
  type ListingEntry,
  type ListSkills,
} from '../skill-listing';
import { stateOf } from './state';

/** Those with a window of 200,000 tokens, unless `[1m]` follows. */
const OLDER_MODEL = /claude-(3-|(opus|sonnet|haiku)-4-([56]|\d{8})\b)/;
const SHARE_SETTING = 'skillListingBudgetFraction';
const USUAL_SHARE = 0.01;
/** How much of the budget the built-in skills take. */
const BUILT_IN_LENGTH = 6315;
/** What one of them gives back when a skill takes its name. */
const REPLACEABLE = new Map(
  Object.entries({
    dataviz: 1448,
    'claude-api': 1187,
    'code-review': 1076,
    'update-config': 708,
    run: 369,
    loop: 345,
    simplify: 189,
    'security-review': 18,
    init: 7,
  }),
);
const MAX_DESCRIPTION = 1536;
/** A use counts half as much after a week, and never less than a tenth. */
const HALF_LIFE_MS = 7 * 24 * 60 * 60 * 1000;
const LEAST_WEIGHT = 0.1;

/** Every skill gets its name listed. Descriptions then fill what is left, those of the most used first. */
export const listSkills: ListSkills = (skills, context) => {
  const maxDescription = asNumber(context.setting('skillListingMaxDescChars')) ?? MAX_DESCRIPTION;
  const wishes = byUse(skills, context).map((skill) => ({
    skill,
    ...entryOf(skill, maxDescription, context),
  }));
  const size = budgetOf(context);
  let needed = wishes.reduce(
    (sum, { skill, least }) => sum + lengthOf(least) - (REPLACEABLE.get(skill.name) ?? 0),
    BUILT_IN_LENGTH,
  );
  let room = size - needed;
  const entries = new Map<ListedSkill, ListingEntry>();
  for (const { skill, least, entry } of wishes) {
    const more = lengthOf(entry.text) - lengthOf(least);
    const fits = more === 0 || more <= room;
    needed += more;
    if (fits) room -= more;
    entries.set(skill, fits ? entry : { text: least, cutBy: 'budget' });
  }
  const raisedBy = `${SHARE_SETTING} in the settings`;
  return { entries, maxDescription, budget: { size, needed, unit: 'characters', raisedBy } };
};

function entryOf(
  { name, declaredName, description, place }: ListedSkill,
  maxDescription: number,
  { setting }: ListingContext,
): { least: string; entry: ListingEntry } {
  const override = place.plugin ? undefined : setting('skillOverrides', name);
  if (override === 'name-only' || override === 'user-invocable-only') {
    const text = override === 'name-only' ? `- ${name}\n` : '';
    return { least: text, entry: { text, cutBy: { setting: `skillOverrides.${name} is ${override}` } } };
  }
  const alias =
    place.plugin && declaredName ? `${place.plugin.name}:${declaredName}` : (declaredName ?? name);
  const head = place.kind === 'skills' && alias !== name ? `- ${name} (${alias})` : `- ${name}`;
  return { least: `${head}\n`, entry: { text: `${head}: ${escaped(clip(description, maxDescription))}\n` } };
}

/** A wide character counts twice. */
function lengthOf(line: string): number {
  return line ? widthOf(line.trimEnd()) + 1 : 0;
}

function escaped(text: string): string {
  return text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function byUse(skills: readonly ListedSkill[], context: ListingContext): ListedSkill[] {
  const { skillUsage } = stateOf(context);
  const now = Date.now();
  const scoreOf = ({ name }: ListedSkill): number => {
    const { usageCount, lastUsedAt } = asFields(skillUsage[name]);
    const weight = 0.5 ** ((now - (asNumber(lastUsedAt) ?? 0)) / HALF_LIFE_MS);
    return (asNumber(usageCount) ?? 0) * Math.max(weight, LEAST_WEIGHT);
  };
  const scores = new Map(skills.map((skill) => [skill, scoreOf(skill)]));
  return sortedWithin(
    skills,
    ({ place }) => place,
    (a, b) => a.localeCompare(b),
  ).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}

function budgetOf({ environment, setting }: ListingContext): number {
  const variable = (name: string): unknown => environment.variables[name] ?? setting('env', name);
  const model = asText(variable('ANTHROPIC_MODEL') ?? setting('model')) ?? '';
  const usual = OLDER_MODEL.test(model) ? (model.includes('[1m]') ? 40_000 : 8000) : 30_000;
  const share = asNumber(setting(SHARE_SETTING)) ?? USUAL_SHARE;
  return Number(variable('SLASH_COMMAND_TOOL_CHAR_BUDGET')) || Math.round((usual * share) / USUAL_SHARE);
}
