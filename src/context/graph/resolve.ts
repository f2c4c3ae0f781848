import { posix } from 'node:path';
import { isFolderIndex, isTest, languageOf, type LanguageName } from '../files/kinds';

/** The project's files that an import stands for. */
export type Resolver = (from: string, module: string) => readonly string[];

type Table = Map<string, string[]>;

const SOURCE_ENDING = /\.(?:d\.ts|[cm]?[jt]sx?|pyi?|rb|php|rs|java|cs)$/;
const MAX_CANDIDATES = 200;

/** It goes by paths alone and reads no build settings, so an alias is found only where its end is a file's. */
export function resolverFor(paths: readonly string[]): Resolver {
  const [exact, byEnd, byFolderEnd]: [Table, Table, Table] = [new Map(), new Map(), new Map()];
  for (const path of paths.filter(languageOf)) {
    const folder = posix.dirname(path);
    for (const name of [path.replace(SOURCE_ENDING, ''), ...(isFolderIndex(path) ? [folder] : [])]) {
      add(exact, name, path);
      for (const end of endsOf(name)) add(byEnd, end, path);
    }
    if (/\.(?:go|cs)$/.test(path) && !isTest(path)) {
      add(exact, `${folder}/`, path);
      for (const end of endsOf(folder.replaceAll('.', '/'))) add(byFolderEnd, end, path);
    }
  }

  return (from, module) => {
    const folder = posix.dirname(from);
    const language = languageOf(from);
    const kin = (files: readonly string[] = []): string[] =>
      files.slice(0, MAX_CANDIDATES).filter((file) => familyOf(languageOf(file)) === familyOf(language));
    const at = (...parts: string[]): string[] =>
      kin(exact.get(posix.join(...parts).replace(/\/$/, ''))).slice(0, 1);
    const ending = (end: string): string[] => nearest(from, kin(byEnd.get(end)));
    const name = module.replace(SOURCE_ENDING, '');
    switch (language) {
      case 'Python': {
        const dots = module.search(/[^.]|$/);
        const names = startsOf(module.slice(dots).replaceAll('.', '/')).slice(0, 2);
        if (dots > 0) return first([...names, ''], (each) => at(folder, '../'.repeat(dots - 1), each));
        // A package's own modules are not on the path, so its `json.py` is not what `import json` means.
        const isOnPath = (file: string, end: string): boolean =>
          !exact.get(posix.dirname(`${file.slice(0, file.lastIndexOf(end))}x`))?.some(isFolderIndex);
        return first(names, (end) =>
          nearest(
            from,
            kin(byEnd.get(end)).filter((file) => isOnPath(file, end)),
          ),
        );
      }
      case 'Go': {
        if (!module.includes('/')) return [];
        const ends = endsOf(module)
          .slice(1)
          .filter(() => /^[^/]*\./.test(module) || module.includes('/internal/'));
        return first([...ends, module.replace(/^[^/]*\//, '')], (end) => kin(exact.get(`${end}/`)));
      }
      case 'C#':
        return /^(?:System|Microsoft)\b/.test(module)
          ? []
          : first(endsOf(module.replaceAll('.', '/')), (end) => kin(byFolderEnd.get(end)));
      case 'Rust': {
        const [head = '', ...rest] = module.split('::');
        const own =
          isFolderIndex(from) || /\b(?:lib|main)\.rs$/.test(from) ? folder : from.replace(/\.rs$/, '');
        const inner = startsOf(rest.join('/').replaceAll('super', '..'));
        if (head === 'self' || head === 'super')
          return first([...inner, ''], (each) => at(own, head === 'super' ? '..' : '', each));
        return /^(?:std|core|alloc)$/.test(head) ? [] : first(inner, (each) => ending(`src/${each}`));
      }
      case 'Java':
        return first(startsOf(module.replaceAll('.', '/')).slice(0, 2), ending);
      case 'PHP':
        return module.includes('\\')
          ? first(endsOf(module.replaceAll('\\', '/')).slice(0, 3), ending)
          : first([name], (each) => at(folder, each), ending);
      case 'Ruby':
        return module.startsWith('.')
          ? at(folder, name)
          : first([`lib/${name}`, ...(name.includes('/') ? [name] : [])], ending);
      case 'C++':
        return first([module], (each) => at(folder, each), ending);
      default:
        if (module.startsWith('.')) return at(folder, name);
        return module.includes('/') ? ending(name.replace(/^(?:[@~#]|\$lib)\/|^[@#]/, '')) : [];
    }
  };
}

function familyOf(language: LanguageName | undefined): LanguageName | undefined {
  return language === 'TypeScript' ? 'JavaScript' : language;
}

function add(table: Table, key: string, path: string): void {
  const paths = table.get(key);
  if (paths) paths.push(path);
  else table.set(key, [path]);
}

/** `a/b/c`, `b/c`, `c`. */
function endsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
}

/** `a/b/c`, `a/b`, `a`. */
function startsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(0, parts.length - index).join('/'));
}

/** The files of the first name for which a lookup has any. */
function first(names: readonly string[], ...lookups: ((name: string) => string[])[]): string[] {
  for (const name of names) {
    for (const lookUp of lookups) {
      const files = lookUp(name);
      if (files.length > 0) return files;
    }
  }
  return [];
}

function nearest(from: string, files: readonly string[]): string[] {
  return files.toSorted((a, b) => sharedStart(from, b) - sharedStart(from, a)).slice(0, 1);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
