// Copied into a project with the guards, so that they need no install.
import ignore from 'ignore';
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, relative } from 'node:path';
import { writesIn, type Write } from '../../formats/shell/writes';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { isInside, resolveSymlinks } from '../../platform/paths';

/** The files that a shell command plainly writes, with the wildcards in their names filled in. */
export function writesOf(command: string, folder: string): Write[] {
  const { variables } = currentEnvironment();
  return writesIn(command, { folder, variables }, isFolder).flatMap((write) =>
    matchesOf(write.path).map((path) => ({ ...write, path })),
  );
}

/** Whether patterns like those of .gitignore list a file, or the file that it is a link to. */
export function isListed(path: string, patterns: readonly string[], project: string): boolean {
  const list = ignore().add(patterns);
  const isIn = (top: string, file: string): boolean => {
    const name = relative(isInside(top, file) ? top : parse(file).root, file);
    return name !== '' && list.ignores(name);
  };
  return isIn(project, path) || isIn(resolveSymlinks(project), resolveSymlinks(path));
}

function isFolder(path: string): boolean {
  return attempt(() => statSync(path).isDirectory()) ?? false;
}

function matchesOf(path: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (!/[*?[]/.test(name)) return [path];
  const pattern = ignore().add(`/${name}`);
  const matches = (attempt(() => readdirSync(folder)) ?? []).filter(
    (each) => (name.startsWith('.') || !each.startsWith('.')) && pattern.ignores(each),
  );
  return matches.length > 0 ? matches.map((each) => join(folder, each)) : [path];
}
