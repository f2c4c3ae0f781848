// Toggles and a mode that last for one agent session.
import { basename } from 'node:path';
import { readStateJson, removeStateFile, writeStateJson } from '../../platform/state-folder';
import { asFields, asText } from '../../platform/unknown';
import { runningSessions } from '../../sessions/running';
import type { HookName, Mode } from './catalogue';
import { filesIn, workflowPath } from './state';

export type WorkflowSetting =
  readonly [name: 'mode', value: Mode] | readonly [name: HookName, value: boolean];

/** No session has this key, so one that is resumed does not get its mode back. */
const ENDED = 'ended';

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
  for (const override of stored(project).filter(({ session }) => session === ended)) {
    if (override.name === 'mode') setOverride(project, { ...override, session: ENDED });
    else clearOverride(project, override.name);
  }
}

export function lapsedMode(project: string): string | undefined {
  const { value, session } = stored(project).find(({ name }) => name === 'mode') ?? {};
  return session && !runningSessions(project).includes(session) ? asText(value) : undefined;
}

/** Says so once, if a mode has ended with its session. */
export function takeLapse(project: string): string {
  const mode = lapsedMode(project);
  if (!mode) return '';
  clearOverride(project, 'mode');
  return `Workflow: the mode ${mode} was set for a session that has ended, so the saved mode holds again. \`tackle hooks mode ${mode} --save\` keeps it.`;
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
