import { posix } from 'node:path';
import { attempt } from '../../base/errors';
import { asFields, asText, type Fields } from '../../base/unknown';
import { readText } from './read';

/** The folder of each npm package and Go module in the project, by the name that it is imported under. */
export type Packages = ReadonlyMap<string, string>;

export function packagesIn(project: string, paths: readonly string[]): Packages {
  return new Map(
    paths.flatMap((path): [string, string][] => {
      const name = nameIn(project, path);
      return name ? [[name, posix.dirname(path)]] : [];
    }),
  );
}

export function readManifest(project: string, path: string): Fields {
  return asFields(attempt((): unknown => JSON.parse(readText(project, path) ?? '')));
}

function nameIn(project: string, path: string): string | undefined {
  const file = posix.basename(path);
  if (file === 'go.mod') return /^module\s+"?([^\s"]+)/m.exec(readText(project, path) ?? '')?.[1];
  return file === 'package.json' ? asText(readManifest(project, path).name) : undefined;
}
