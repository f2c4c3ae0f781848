import { readFileSync } from 'node:fs';
import { matchPrompt } from '../../../src/packs/tasks/matching/match.ts';

export const TARGETS = { precision: 0.95, recall: 0.8 };

const read = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, import.meta.url), 'utf8'));

export const tasksOf = (titles) => titles.map((title, index) => ({ id: `t-${index}k9xq`, title }));

/** Scores one half of the model-labelled prompts. A wrong task counts against precision and recall. */
export function evaluate(half) {
  const titles = read('titles');
  const results = read(half).map(({ list, prompt, task }) => ({
    task,
    suggested: matchPrompt(prompt, tasksOf(titles[list]))?.title ?? null,
  }));
  const wanted = results.filter(({ task }) => task !== null);
  const right = wanted.filter(({ task, suggested }) => task === suggested).length;
  const suggestions = results.filter(({ suggested }) => suggested !== null).length;
  return {
    right,
    suggestions,
    wanted: wanted.length,
    precision: right / suggestions,
    recall: right / wanted.length,
  };
}
