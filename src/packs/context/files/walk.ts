import ignore, { type Ignore } from 'ignore';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../platform/errors';
import { isForeign } from './kinds';
import { readText } from './read';

/** For a project that does not say where its build puts things. */
const USUAL_OUTPUT = '/build/\n/out/\n/target/\n/coverage/\nobj/';

interface Rules {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** The files that git would list, shallow ones first. It follows no link, and stops when the time is up. */
export function* walk(project: string, deadline = Infinity, skips = isForeign): Generator<string> {
  const queue = [{ folder: '', inherited: [] as Rules[] }];
  for (const { folder, inherited } of queue) {
    const text = readText(project, `${folder}.gitignore`) ?? (folder ? '' : USUAL_OUTPUT);
    const rules = text
      ? [
          { folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) },
          ...inherited,
        ]
      : inherited;
    for (const entry of attempt(() => readdirSync(join(project, folder), { withFileTypes: true })) ?? []) {
      if (Date.now() > deadline) return;
      const path = folder + entry.name + (entry.isDirectory() ? '/' : '');
      if (skips(path) || entry.name === '.git' || isIgnored(path, rules)) continue;
      if (entry.isDirectory()) queue.push({ folder: path, inherited: rules });
      else if (entry.isFile()) yield path;
    }
  }
}

/** The nearest `.gitignore` with a word on the path decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { folder, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
