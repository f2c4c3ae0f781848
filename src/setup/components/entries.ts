import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringAt, type Tree } from '../../formats/tree';
import type { Fields } from '../../platform/unknown';
import type { WrittenHook } from '../../hosts/hook-format';
import type { Host } from '../../hosts/host';
import { launchesOf, type Launch } from '../../analysis/inventory/launches';
import type { Component } from './catalogue';

/** What Tackle's own commands run besides the script, and what users add to find it or set its variables. */
const PLUMBING = new Set([
  'trap',
  'cat',
  'sleep',
  'printf',
  '[',
  'break',
  'exit',
  'true',
  'cd',
  'env',
  'export',
  'git',
  'sh',
]);

/** A hook in a settings file that starts a component's script. */
export interface WiredEntry {
  readonly event: string;
  readonly hook: WrittenHook;
  /** Whether it does nothing else. A command that the user has joined to one of theirs is theirs. */
  readonly isOwn: boolean;
}

/** Entries are known by their command's path: the host may strip any key that marked them. */
export function startsScript(
  { script, program, args }: Launch,
  project: string,
  { path }: Component,
): boolean {
  if (script !== undefined) return script === join(project, path);
  // Where only running the command would tell the program or the folder, the path's end still does.
  const mayBeNode = program === undefined || basename(program) === 'node';
  return mayBeNode && args.some(({ source }) => `/${source.text}`.replace(/["']/g, '').endsWith(`/${path}`));
}

/** Misplaced and hidden ones too, which have no path. */
export function entriesOf(
  project: string,
  host: Host,
  settings: Tree | undefined,
  component: Component,
): WiredEntry[] {
  const shell = { folder: project, variables: host.hookVariables(project) };
  const isOurs = (launch: Launch): boolean => startsScript(launch, project, component);
  return host.hookFormat.read(settings).flatMap((hook) => {
    const command = stringAt(hook.nodes.command) ?? '';
    const launches =
      component.triggers.length > 0 && command.includes(component.id) ? launchesOf(command, shell) : [];
    if (!launches.some(isOurs)) return [];
    const isOwn = launches.every((launch) => isOurs(launch) || PLUMBING.has(basename(launch.program ?? '')));
    return { event: hook.event.key, hook, isOwn };
  });
}

/** Whether a hook differs from the handlers that were installed, by event. */
export function isEntryEdited(
  { hookFormat }: Host,
  hook: WrittenHook,
  installed: Record<string, Fields>,
): boolean {
  const wired = installed[hook.event.key];
  return !wired || !isDeepStrictEqual(hookFormat.entryOf(hook), hookFormat.build(wired).entry);
}

/** The handlers that this release wires for a component, by event. */
export function shippedHandlers({ wiring }: Host, { path, triggers }: Component): Record<string, Fields> {
  return Object.fromEntries(
    triggers.flatMap((trigger) => {
      const event = wiring.eventFor(trigger);
      return event ? [[event, wiring.handler(path, trigger)]] : [];
    }),
  );
}
