import { activeOf } from '../../../analysis/inventory/definitions';
import { textOf } from '../../../analysis/inventory/fields';
import type { Definition, Inventory } from '../../../analysis/inventory/model';
import { scan } from '../../../analysis/inventory/scan';
import { switchedOffBy } from '../../../hosts/switches';
import { fold } from '../../tasks/matching/fold';
import { isSameWord } from '../../tasks/matching/same-word';
import { termsOf } from '../../tasks/matching/terms';
import { bodyOf } from '../../tasks/read';
import { listed } from '../../tasks/session/wording';
import { NO_TASK, routine, type Action } from '../action';

const MAX_SKILLS = 3;
const MAX_TEXT = 1500;
/** A word of the title in a skill's name fits, as do two in its description. The task's body counts half. */
const ENOUGH = 2;
/** Words that most skills use, whatever they are for. */
const EMPTY_WORDS = new Set(
  'skill user ask asks project file files code help helper tool tools agent tackle steps notes acceptance criteria'.split(
    ' ',
  ),
);

export const suggestSkills: Action = (context) => {
  const { project, task } = context;
  if (!task) return NO_TASK;
  const title = wordsOf(`${task.title} ${['test', 'research'].includes(task.type) ? task.type : ''}`);
  const body = wordsOf(bodyOf(project, task)).filter((word) => !title.includes(word));
  const fitting = skillsIn(scan(context))
    .map((skill) => {
      const [name, description] = [wordsOf(skill.name), wordsOf(textOf(skill, 'description') ?? '')];
      const weightOf = (word: string): number => (has(name, word) ? 2 : Number(has(description, word)));
      const sum = (words: readonly string[]): number =>
        words.reduce((total, word) => total + weightOf(word), 0);
      return { name: skill.name, fit: sum(title) + sum(body) / 2 };
    })
    .filter(({ fit }) => fit >= ENOUGH)
    .sort((a, b) => b.fit - a.fit);
  const names = [...new Set(fitting.map(({ name }) => name))].slice(0, MAX_SKILLS);
  return names.length > 0
    ? { status: 'success', message: `These skills may help: ${listed(names)}.` }
    : routine('No installed skill fits.');
};

/** Those that some host loads, less the two that run the workflow itself. */
function skillsIn(inventory: Inventory): Definition[] {
  return [...inventory.setups].flatMap(([host, setup]) =>
    [...activeOf('skill', host, inventory).values()].filter(
      ({ name, place }) =>
        !/^tackle-(?:tasks|hooks)$/.test(name) &&
        !switchedOffBy(setup, { kind: 'skill', name, scope: place.scope }),
    ),
  );
}

/** "Add" and "fix" say nothing of a subject, but there are skills for testing, documenting and reviewing. */
function wordsOf(text: string): string[] {
  const terms = termsOf(fold(text.slice(0, MAX_TEXT))).filter(
    ({ word, role }) =>
      (['subject', 'test', 'document'].includes(role) || /^(?:review|migrat)/.test(word)) &&
      !EMPTY_WORDS.has(word),
  );
  return [...new Set(terms.map(({ word }) => word))];
}

function has(words: readonly string[], word: string): boolean {
  return words.some((each) => isSameWord(each, word));
}
