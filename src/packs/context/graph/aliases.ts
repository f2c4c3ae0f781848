// The short names for a project's own files: `paths` and `baseUrl` in tsconfig.json, `imports` in package.json.
import { posix } from 'node:path';
import { parseJson } from '../../../formats/json';
import { plainValue } from '../../../formats/tree';
import { grouped } from '../../../platform/grouped';
import { asFields, asList, asText } from '../../../platform/unknown';
import { readManifest, targetsOf } from '../files/manifests';
import { readText } from '../files/read';
import { startsOf } from './names';

const SETTINGS = /(?:^|\/)(?:[jt]sconfig(?:\.[\w.-]+)?|package)\.json$/;

/** A `*` in the targets stands for what the `*` in the pattern matches. */
type Alias = readonly [pattern: string, targets: readonly string[]];

interface Options {
  readonly baseUrl?: string;
  readonly paths?: { readonly folder: string; readonly value: unknown };
}

/** The paths that an import may stand for, by the settings nearest to its file first. */
export type Aliases = (from: string, module: string) => string[];

export function aliasesIn(project: string, paths: readonly string[]): Aliases {
  const settings = paths.filter((path) => SETTINGS.test(path));
  const listed = new Set(paths);
  const byFolder = new Map(
    Array.from(
      grouped(settings, (path) => [posix.dirname(path)]),
      ([folder, files]) => [
        folder,
        files.flatMap((file) => aliasesOf(project, file, listed)).sort(closestFirst),
      ],
    ),
  );
  return (from, module) =>
    [...startsOf(from).slice(1), '.']
      .flatMap((folder) => byFolder.get(folder) ?? [])
      .flatMap((alias) => expand(alias, module));
}

function aliasesOf(project: string, file: string, listed: ReadonlySet<string>): Alias[] {
  const within = (folder: string, table: unknown, read: (entry: unknown) => string[]): Alias[] =>
    Object.entries(asFields(table)).map(([pattern, entry]) => [
      pattern,
      read(entry).map((target) => posix.join(folder, target)),
    ]);
  if (posix.basename(file) === 'package.json')
    return within(posix.dirname(file), readManifest(project, file).imports, targetsOf);
  const { baseUrl, paths } = optionsOf(project, file, listed, new Set());
  return [
    ...(paths ? within(baseUrl ?? paths.folder, paths.value, textsIn) : []),
    ...(baseUrl ? within(baseUrl, { '*': '*' }, textsIn) : []),
  ];
}

/** With those of the project's files that it extends. */
function optionsOf(project: string, file: string, listed: ReadonlySet<string>, seen: Set<string>): Options {
  if (!listed.has(file) || seen.has(file)) return {};
  seen.add(file);
  const folder = posix.dirname(file);
  const config = asFields(
    plainValue(parseJson(readText(project, file) ?? '', { allowsComments: true }).root),
  );
  const { baseUrl, paths } = asFields(config.compilerOptions);
  const own: Options = {
    ...(typeof baseUrl === 'string' && { baseUrl: posix.join(folder, baseUrl) }),
    ...(paths !== undefined && { paths: { folder, value: paths } }),
  };
  return textsIn(config.extends)
    .map((base) =>
      optionsOf(project, posix.join(folder, base.replace(/(?:\.json)?$/, '.json')), listed, seen),
    )
    .reduceRight((later, earlier) => ({ ...earlier, ...later }), own);
}

function textsIn(value: unknown): string[] {
  return [value, ...asList(value)].flatMap((item) => asText(item) ?? []);
}

function closestFirst([a]: Alias, [b]: Alias): number {
  return b.search(/\*|$/) - a.search(/\*|$/);
}

function expand([pattern, targets]: Alias, module: string): readonly string[] {
  const [start = '', end] = pattern.split('*');
  if (end === undefined) return module === pattern ? targets : [];
  if (!module.startsWith(start) || !module.endsWith(end)) return [];
  return targets.map((target) =>
    target.split('*').join(module.slice(start.length, module.length - end.length)),
  );
}
