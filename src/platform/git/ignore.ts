// What git tracks, shows and ignores.
import type { Environment } from '../environment';
import { joinNul, lsFiles, runGit } from './run';

interface Folder {
  readonly project: string;
  readonly environment: Environment;
}

export interface IgnoreMatch {
  readonly name: string;
  /** Where the deciding pattern stands. */
  readonly file: string;
  readonly line: number;
  /** Set for a pattern with `!`, which has git show the file. */
  readonly isNegated: boolean;
}

/** The files at or below these paths that git tracks, or lists with these options. */
export function listedAmong(
  { project, environment }: Folder,
  names: readonly string[],
  options: readonly string[] = ['--cached'],
): string[] {
  return lsFiles(project, [...options, '--', ...names], environment.variables) ?? [];
}

/** The pattern that decides for each of these paths that has one. */
export function ignoreMatches({ project, environment }: Folder, names: readonly string[]): IgnoreMatch[] {
  const options = { variables: environment.variables, stdin: joinNul(names) };
  const output = runGit(project, ['check-ignore', '--verbose', '-z', '--stdin'], options);
  return Array.from(
    String(output ?? '').matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0([^\0]*)\0/g),
    ([, file = '', line, pattern = '', name = '']) => ({
      name,
      file,
      line: Number(line),
      isNegated: pattern.startsWith('!'),
    }),
  );
}

/** The line of an ignore file that matches this path, and no other. */
export function ignorePattern(path: string): string {
  return `/${path.replace(/[\\*?[]/g, '\\$&')}`;
}
