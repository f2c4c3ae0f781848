interface Titled {
  readonly id: string;
  readonly title: string;
}

const STEM_LENGTH = 3;

/** The one task that the prompt asks to work on. */
export function matchPrompt<T extends Titled>(prompt: string, tasks: readonly T[]): T | undefined {
  const text = prompt.slice(0, 2000).toLowerCase();
  const typed = new Set(stemsOf(text));
  const named = tasks.find(({ id }) => text.includes(id.toLowerCase()));
  if (named) return named;
  const fits = tasks.filter(({ title }) => {
    const stems = stemsOf(title.toLowerCase());
    return stems.length > 1 && stems.every((stem) => typed.has(stem));
  });
  return fits.every(({ title }) => title === fits[0]?.title) ? fits[0] : undefined;
}

function stemsOf(text: string): string[] {
  return text
    .split(/[\s,.!?]+/)
    .filter((word) => word.length >= STEM_LENGTH && word !== 'the')
    .map((word) => word.slice(0, STEM_LENGTH));
}
