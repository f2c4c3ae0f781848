import { spawn, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Every bundle lies here, beside the grammars. Tests run the source itself, from the repository's root. */
export const DIST =
  typeof __filename === 'string' && __filename.endsWith('.cjs') ? __dirname : resolve('dist');

export const GRAMMARS = join(DIST, 'grammars');
/** It holds all of the index's code but the detector of secrets. */
export const CLI = join(DIST, 'cli.cjs');

/** Starts `tackle`. It outlives this process and holds none of its pipes, so that the host waits for nothing. */
export function startInBackground(args: readonly string[], cwd = DIST): ChildProcess {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    // Started from git's hook, it outlives the index of that commit.
    env: { ...process.env, GIT_INDEX_FILE: undefined },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
  return child;
}

let digest: string | undefined;

/** The same for each copy of a build, and another whenever the code or a grammar differs. */
export function buildDigest(): string {
  digest ??= [
    CLI,
    join(DIST, 'libraries/secrets.cjs'),
    ...readdirSync(GRAMMARS)
      .sort()
      .map((name) => join(GRAMMARS, name)),
  ]
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha1'))
    .digest('hex');
  return digest;
}
