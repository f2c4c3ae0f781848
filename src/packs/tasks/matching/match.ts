import { fitOf } from './fit';
import { fold } from './fold';
import { Prompt } from './prompt';

/** The one task that the prompt asks to work on, by id or by title. Where two fit equally well, neither. */
export function matchPrompt<T extends { readonly id: string; readonly title: string }>(
  prompt: string,
  tasks: readonly T[],
): T | undefined {
  const request = new Prompt(prompt);
  const named = tasks.filter(({ id }) => request.names(id));
  const [first, ...others] = named.length > 0 ? named : bestFitting(request, tasks);
  return others.every(({ title }) => title === first?.title) ? first : undefined;
}

function bestFitting<T extends { readonly title: string }>(prompt: Prompt, tasks: readonly T[]): T[] {
  const fits = tasks.map(({ title }) => {
    const folded = fold(title);
    return prompt.mayConcern(folded) ? fitOf(folded, prompt) : 0;
  });
  const best = fits.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? tasks.filter((_, index) => fits[index] === best) : [];
}
