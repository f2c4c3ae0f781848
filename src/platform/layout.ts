import { join, resolve } from 'node:path';
import type { Environment } from './environment';

// Where Tackle keeps things, relative to a project.
export const TACKLE_FOLDER = '.tackle';
export const HOOKS_FOLDER = `${TACKLE_FOLDER}/hooks`;
export const RUNNER_FILE = `${HOOKS_FOLDER}/run.cjs`;
export const LOCK_FILE = `${TACKLE_FOLDER}/lock.json`;
export const CONFIG_FILE = `${TACKLE_FOLDER}/hooks.yaml`;
export const TASKS_FOLDER = `${TACKLE_FOLDER}/tasks`;
export const RECIPES_FOLDER = `${TACKLE_FOLDER}/recipes`;
export const TESTS_FOLDER = `${TACKLE_FOLDER}/tests`;
/** The first that exists is the project's. */
export const NOTES_FILES = [`${TACKLE_FOLDER}/PROJECT_NOTES.md`, 'PROJECT_NOTES.md'];
export const STRUCTURE_FILE = `${TACKLE_FOLDER}/STRUCTURE.json`;
export const STATE_FOLDER = `${TACKLE_FOLDER}/state`;

/** The one exit code of the pre-commit script that stops a commit. No crash of Node gives it. */
export const GIT_HOOK_REFUSES = 86;

/** A path in the user's own `~/.tackle`. */
export function inTackleHome({ home, variables }: Environment, name: string): string {
  return resolve(variables.TACKLE_HOME || join(home, TACKLE_FOLDER), name);
}

/** The templates work this folder out the same way: they cannot ask the runtime where the runtime is. */
export function runtimeFolder(environment: Environment): string {
  return inTackleHome(environment, 'runtime');
}

/** For what can be worked out again. It holds only figures, names and offsets. */
export function cacheFolder(environment: Environment): string {
  return inTackleHome(environment, 'cache');
}

/** Where the editor puts a `node` that starts its own. */
export function editorNodeFolder(environment: Environment): string {
  return inTackleHome(environment, 'bin');
}

/** Trace Hooks logs here, and only while this exists. */
export function tracesFolder(environment: Environment): string {
  return inTackleHome(environment, 'traces');
}
