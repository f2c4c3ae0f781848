// Toggles and a mode that last for one agent session.
import { basename } from 'node:path';
import { readStateJson, removeStateFile, writeStateJson } from '../../platform/state-folder';
import { asFields, asText } from '../../platform/unknown';
import { runningSessions } from '../../sessions/running';
import type { HookName, Mode } from './catalogue';
import { filesIn, workflowPath } from './state';

export type WorkflowSetting =
  readonly [name: 'mode', value: Mode] | readonly [name: HookName, value: boolean];

interface Override {
  readonly name: string;
  readonly value: unknown;
  /** Unset while it waits for the next session. */
  readonly session?: string;
}

/** The values that hold now, by the name of their hook or by `mode`. */
export function overridesIn(project: string): Map<string, unknown> {
  const running = runningSessions(project);
  const valid = stored(project).filter(({ session }) => !session || running.includes(session));
  return new Map(valid.map(({ name, value }) => [name, value]));
}

export function setOverride(project: string, { name, value, session }: Override): void {
  writeStateJson(project, pathOf(project, name), { value, session });
}

export function clearOverride(project: string, name: string): void {
  removeStateFile(project, pathOf(project, name));
}

/** Gives a running session those that were set while there was none. */
export function adoptOverrides(project: string, session: string): void {
  for (const override of stored(project))
    if (!override.session) setOverride(project, { ...override, session });
}

export function endOverrides(project: string, ended: string): void {
  for (const { name, session } of stored(project)) if (session === ended) clearOverride(project, name);
}

function stored(project: string): Override[] {
  return filesIn(project, 'overrides').map((path) => {
    const { value, session } = asFields(readStateJson(path));
    return { name: basename(path, '.json'), value, session: asText(session) };
  });
}

function pathOf(project: string, name: string): string {
  return workflowPath(project, 'overrides', `${name}.json`);
}
