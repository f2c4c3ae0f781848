import { posix } from 'node:path';

const LANGUAGES = {
  JavaScript: 'js jsx mjs cjs',
  TypeScript: 'ts tsx mts cts',
  Python: 'py pyi',
  Go: 'go',
  Rust: 'rs',
  Java: 'java',
  'C#': 'cs',
  'C++': 'cpp cc cxx hpp hh hxx h c',
  Ruby: 'rb rake',
  PHP: 'php',
  Shell: 'sh bash',
};
export type LanguageName = keyof typeof LANGUAGES;

const BY_EXTENSION = new Map(
  Object.entries(LANGUAGES).flatMap(([name, extensions]) =>
    extensions.split(' ').map((extension) => [extension, name as LanguageName]),
  ),
);

export function languageOf(path: string): LanguageName | undefined {
  return BY_EXTENSION.get(posix.extname(path).slice(1).toLowerCase());
}
