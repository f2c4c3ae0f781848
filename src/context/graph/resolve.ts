// Which of the project's files an import stands for. It goes by paths and packages' names, not by build settings.
import { posix } from 'node:path';
import { isFolderIndex, languageOf, type LanguageName } from '../files/kinds';
import { endsOf, startsOf, withoutEnding, type SourcePaths } from './paths';

type Rule = (paths: SourcePaths, from: string, module: string) => string[];

const javascript: Rule = (paths, from, module) => {
  const name = withoutEnding(module);
  if (module.startsWith('.')) return paths.beside(from, name);
  const [folder, rest = ''] = paths.inPackage(name) ?? [];
  if (folder) return first(['src', '', 'lib'], (inner) => paths.named(from, folder, inner, rest));
  // An alias such as `@/db/users` ends as a file's path does.
  return module.includes('/') ? paths.ending(from, name.replace(/^(?:[@~#]|\$lib)\/|^[@#]/, '')) : [];
};

const python: Rule = (paths, from, module) => {
  const dots = module.search(/[^.]|$/);
  // The last part may be a name inside the module.
  const names = startsOf(module.slice(dots).replaceAll('.', '/')).slice(0, 2);
  if (dots > 0) return first([...names, ''], (name) => paths.beside(from, '../'.repeat(dots - 1), name));
  // A package's own `json.py` is not what `import json` means.
  const startsOnPath = (file: string, name: string): boolean =>
    !paths.hasIndex(file.slice(0, Math.max(0, file.lastIndexOf(name) - 1)));
  return first(names, (name) => paths.ending(from, name, (file) => startsOnPath(file, name)));
};

const go: Rule = (paths, from, module) => {
  const parts = paths.inPackage(module);
  return parts ? paths.inFolder(from, posix.join(...parts)) : [];
};

const rust: Rule = (paths, from, module) => {
  const [head = '', ...rest] = module.split('::');
  const names = startsOf(rest.map((part) => (part === 'super' ? '..' : part)).join('/'));
  if (/^(?:std|core|alloc)$/.test(head)) return [];
  if (head !== 'self' && head !== 'super') return first(names, (name) => paths.ending(from, `src/${name}`));
  const own = isFolderIndex(from) || /\b(?:lib|main)\.rs$/.test(from) ? '' : posix.parse(from).name;
  return first([...names, ''], (name) => paths.beside(from, own, head === 'super' ? '..' : '', name));
};

const java: Rule = (paths, from, module) =>
  first(startsOf(module.replaceAll('.', '/')).slice(0, 2), (name) => paths.ending(from, name));

const cSharp: Rule = (paths, from, module) =>
  /^(?:System|Microsoft)\b/.test(module)
    ? []
    : first(endsOf(module.replaceAll('.', '/')), (end) => paths.inFolderEnding(from, end));

const included: Rule = (paths, from, module) => {
  const near = paths.beside(from, withoutEnding(module));
  return near.length > 0 ? near : paths.ending(from, withoutEnding(module));
};

const ruby: Rule = (paths, from, module) =>
  module.startsWith('.')
    ? paths.beside(from, withoutEnding(module))
    : first([`lib/${module}`, ...(module.includes('/') ? [module] : [])], (name) =>
        paths.ending(from, withoutEnding(name)),
      );

const php: Rule = (paths, from, module) =>
  module.includes('\\')
    ? first(endsOf(module.replaceAll('\\', '/')).slice(0, 3), (name) => paths.ending(from, name))
    : included(paths, from, module);

const RULES: Record<LanguageName, Rule> = {
  JavaScript: javascript,
  TypeScript: javascript,
  Python: python,
  Go: go,
  Rust: rust,
  Java: java,
  'C#': cSharp,
  'C++': included,
  Ruby: ruby,
  PHP: php,
};

export function resolveImport(paths: SourcePaths, from: string, module: string): string[] {
  const language = languageOf(from);
  return language ? RULES[language](paths, from, module) : [];
}

/** The files of the first name that has any. */
function first(names: readonly string[], lookUp: (name: string) => string[]): string[] {
  for (const name of names) {
    const files = lookUp(name);
    if (files.length > 0) return files;
  }
  return [];
}
