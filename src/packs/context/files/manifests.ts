import { posix } from 'node:path';
import { jsonValue } from '../../../formats/json';
import { asFields, asText, type Fields } from '../../../platform/unknown';
import { readText } from './read';

/** The folder of each npm package, Go module and Rust crate in the project, by the name that it is imported under. */
export function packagesIn(project: string, paths: readonly string[]): Map<string, string> {
  return new Map(
    paths.flatMap((path): [string, string][] => {
      const name = nameIn(project, path);
      return name ? [[name, posix.dirname(path)]] : [];
    }),
  );
}

/** The files that the npm package in this folder may give to whoever imports it. */
export function mainFilesOf(project: string, folder: string): string[] {
  const { source, exports, module, main } = readManifest(project, posix.join(folder, 'package.json'));
  return [source, asFields(exports)['.'] ?? exports, module, main]
    .flatMap((target) => targetsOf(target))
    .map((path) => posix.join(folder, path));
}

/** The paths under all the conditions of an entry of `exports` or `imports`. */
export function targetsOf(entry: unknown, depthLeft = 4): string[] {
  if (typeof entry === 'string') return [entry];
  return Object.entries(depthLeft > 0 ? asFields(entry) : {}).flatMap(([condition, target]) =>
    condition === 'types' || condition.startsWith('.') ? [] : targetsOf(target, depthLeft - 1),
  );
}

export function readManifest(project: string, path: string): Fields {
  return asFields(jsonValue(readText(project, path) ?? ''));
}

function nameIn(project: string, path: string): string | undefined {
  const find = (pattern: RegExp): string | undefined => pattern.exec(readText(project, path) ?? '')?.[1];
  switch (posix.basename(path)) {
    case 'package.json':
      return asText(readManifest(project, path).name);
    case 'go.mod':
      return find(/^module\s+"?([^\s"]+)/m);
    case 'Cargo.toml':
      return find(/^name *= *["']([\w-]+)/m)?.replaceAll('-', '_');
    default:
      return undefined;
  }
}
