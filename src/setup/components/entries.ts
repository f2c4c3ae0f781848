import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { itemsOf, membersOf, plainValue, stringAt, treeAt, type Tree } from '../../formats/tree';
import { asFields, type Fields } from '../../platform/unknown';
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

/** A handler in a settings file that starts a component's script. */
export interface WiredEntry {
  readonly event: string;
  readonly groupIndex: number;
  readonly handlerIndex: number;
  readonly group: Fields;
  readonly handler: Fields;
  readonly offset: number;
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

export function entriesOf(
  project: string,
  host: Host,
  settings: Tree | undefined,
  component: Component,
): WiredEntry[] {
  const shell = { folder: project, variables: host.hookVariables(project) };
  const isOurs = (launch: Launch): boolean => startsScript(launch, project, component);
  return membersOf(treeAt(settings, 'hooks')).flatMap(({ key: event, value: groups }) =>
    itemsOf(groups).flatMap((group, groupIndex) =>
      itemsOf(treeAt(group, 'hooks')).flatMap((handler, handlerIndex) => {
        const command = stringAt(handler, 'command') ?? '';
        const launches =
          component.triggers.length > 0 && command.includes(component.id) ? launchesOf(command, shell) : [];
        if (!launches.some(isOurs)) return [];
        return {
          event,
          groupIndex,
          handlerIndex,
          group: asFields(plainValue(group)),
          handler: asFields(plainValue(handler)),
          offset: handler.start,
          isOwn: launches.every((launch) => isOurs(launch) || PLUMBING.has(basename(launch.program ?? ''))),
        };
      }),
    ),
  );
}

/** Whether an entry differs from the handlers that were installed, by event. */
export function isEntryEdited(
  { event, group, handler }: Pick<WiredEntry, 'event' | 'group' | 'handler'>,
  installed: Record<string, Fields>,
): boolean {
  const wired = installed[event];
  return !wired || !isDeepStrictEqual({ ...group, hooks: [handler] }, groupFor(wired));
}

/** The entry in an event's list for a handler that Tackle wires. */
export function groupFor({ matcher, ...handler }: Fields): { matcher?: unknown; hooks: [Fields] } {
  return { ...(matcher !== undefined && { matcher }), hooks: [handler] };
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
