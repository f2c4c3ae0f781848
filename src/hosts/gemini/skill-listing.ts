import type { ListedSkill, ListSkills } from '../skill-listing';

/** It has no budget. */
export const listSkills: ListSkills = (skills) => ({
  entries: new Map(skills.map((skill) => [skill, { text: entryOf(skill) }])),
});

function entryOf({ name, description, path }: ListedSkill): string {
  return `  <skill>\n    <name>${name}</name>\n    <description>${description}</description>\n    <location>${path}</location>\n  </skill>\n`;
}
