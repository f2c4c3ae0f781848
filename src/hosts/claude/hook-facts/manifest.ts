import type { Shape } from '../../hook-facts';
import { object, text } from '../../shapes';

function paths(words: string, pattern: RegExp): Shape {
  const path = { ...text(), demand: { words, isMet: (value: unknown) => pattern.test(String(value)) } };
  return { ...path, types: ['string', 'array'], each: path };
}

export const manifest = object(
  {
    name: {
      ...text(),
      demand: { words: 'a name without spaces', isMet: (value) => /^[^ ]+$/.test(String(value)) },
    },
    version: text(),
    skills: paths('a path that starts with ./', /^\.(\/|$)/),
    agents: paths('the path of a .md file, starting with ./', /^\.\/.*\.md$/),
  },
  ['name'],
);
