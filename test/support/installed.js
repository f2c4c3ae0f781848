// Projects with Tackle in them, and releases of Tackle that do not exist yet.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { REPOSITORY, Sandbox, tempFolder } from './sandbox.js';

export const SETTINGS = '.claude/settings.json';
export const PRE_HOOK = '.tackle/hooks/pre-tool-use.cjs';
export const SKILL = '.claude/skills/tackle-hooks/SKILL.md';
export const LOCK = '.tackle/lock.json';

export async function succeeds(run) {
  const result = await run;
  assert.equal(result.code, 0, result.stderr + result.stdout);
  return result;
}

export async function installed(files, options, ...args) {
  const sandbox = new Sandbox(files, options);
  await succeeds(sandbox.tackle('install', ...args));
  return sandbox;
}

export async function jsonOf(sandbox, command, options = {}) {
  return JSON.parse((await sandbox.tackle(...command.split(' '), '--format', 'json', options)).stdout);
}

export async function stateOf(sandbox, id, options) {
  return (await jsonOf(sandbox, 'status', options)).components.find((row) => row.id === id)?.state;
}

export async function noticesOf(sandbox, kind, options) {
  return (await jsonOf(sandbox, 'status', options)).notices.filter((notice) => notice.kind === kind);
}

export async function stepsOf(sandbox) {
  return (await jsonOf(sandbox, 'activity')).steps;
}

/** By the log alone, since the home folder has the transcripts. It proves that the hooks have run. */
export async function loggedStepsOf(sandbox, options) {
  return (await jsonOf(sandbox, 'activity', { ...options, env: { HOME: tempFolder() } })).steps;
}

/** A command that lasts until so many starts are logged, since the host kills background hooks as it exits. */
export const untilLogged = (count = 1) =>
  `until [ $(cat .tackle/state/activity/* | grep -c PreToolUse) -ge ${count} ]; do sleep 0.1; done 2>/dev/null`;

export const withStamp = (text, version) => text.replace(/(@tackle-version) \S+/, `$1 ${version}`);

/** A copy of the package at another version, in which `changes` has rewritten some templates. Pass it as `from`. */
export function release(version, changes = {}) {
  const folder = tempFolder();
  for (const name of ['dist', 'hook-templates', 'recipe-templates', 'skill-templates']) {
    cpSync(join(REPOSITORY, name), join(folder, name), {
      recursive: true,
      filter: (path) => !path.endsWith('.map'),
    });
  }
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ version }));
  for (const [name, change] of Object.entries(changes)) {
    writeFileSync(join(folder, name), withStamp(change(readFileSync(join(folder, name), 'utf8')), version));
  }
  return { from: folder };
}

/** Every file below a folder, with its bytes and, if asked, when it was written. */
export function snapshot(folder, { times = false } = {}) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [
      relative(folder, path),
      [readFileSync(path, 'latin1'), times && statSync(path).mtimeMs],
    ]),
  );
}
