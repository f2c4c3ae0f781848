// Which of the project's files an import stands for.
import { posix } from 'node:path';
import { languageOf, type LanguageName } from '../../../formats/code/language-name';
import { isFolderIndex } from '../files/kinds';
import { endsOf, startsOf, withoutEnding } from './names';
import type { SourcePaths } from './paths';

type Rule = (paths: SourcePaths, from: string, module: string) => string[];

const javascript: Rule = (paths, from, module) => {
  const fileAt = (path: string): string[] =>
    first([...paths.mainsOf(path), path], (each) => paths.named(from, withoutEnding(each)));
  if (module.startsWith('.')) return fileAt(posix.join(posix.dirname(from), module));
  const [folder, rest = ''] = paths.inPackage(module) ?? [];
  const inPackage = folder ? ['', 'src', 'lib'].map((inner) => posix.join(folder, inner, rest)) : [];
  const declared = first([...paths.aliased(from, module), ...inPackage], fileAt);
  if (declared.length > 0 || !module.includes('/')) return declared;
  // An alias that only a bundler knows, such as `@/db/users`, ends as the file's path does.
  return paths.ending(from, withoutEnding(module).replace(/^(?:[@~#]|\$lib)\/|^[@#]/, ''));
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
  if (module.endsWith('.rs')) return paths.beside(from, withoutEnding(module));
  const [head = '', ...rest] = module.split('::').map((part) => (part === 'super' ? '..' : part));
  const [crate] =
    head === 'crate'
      ? [`/${from}`.replace(/\/src\/(?!.*\/src\/).*/, '').slice(1)]
      : (paths.inPackage(head) ?? []);
  if (crate !== undefined)
    return first([...startsOf(rest.join('/')), 'lib', 'main'], (name) =>
      paths.named(from, crate, 'src', name),
    );
  const own = isFolderIndex(from) || /\b(?:lib|main)\.rs$/i.test(from) ? '' : posix.parse(from).name;
  // Any other path starts at the file's own module, or in another crate.
  const names = startsOf([head === 'self' ? '.' : head, ...rest].join('/'));
  return first(names, (name) => paths.beside(from, own, name));
};

const java: Rule = (paths, from, module) => {
  if (/^javax?\./.test(module)) return [];
  const path = module.replaceAll('.', '/');
  const named = first(startsOf(path).slice(0, 2), (name) => paths.ending(from, name));
  return named.length > 0 ? named : paths.inFolderEnding(from, path);
};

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
  Shell: included,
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
