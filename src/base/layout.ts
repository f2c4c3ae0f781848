import { join, resolve } from 'node:path';
import type { Environment } from './environment';

// Where Tackle keeps things, relative to a project.
export const TACKLE_FOLDER = '.tackle';
export const HOOKS_FOLDER = `${TACKLE_FOLDER}/hooks`;
export const LOCK_FILE = `${TACKLE_FOLDER}/lock.json`;
export const CONFIG_FILE = `${TACKLE_FOLDER}/hooks.yaml`;
export const TASKS_FOLDER = `${TACKLE_FOLDER}/tasks`;
/** The first that exists is the project's. */
export const NOTES_FILES = [`${TACKLE_FOLDER}/PROJECT_NOTES.md`, 'PROJECT_NOTES.md'];
export const STATE_FOLDER = `${TACKLE_FOLDER}/state`;

/** The templates work this folder out the same way: they cannot ask the runtime where the runtime is. */
export function runtimeFolder({ home, variables }: Environment): string {
  return resolve(variables.TACKLE_HOME || join(home, TACKLE_FOLDER), 'runtime');
}
