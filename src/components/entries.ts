import { join } from 'node:path';
import { itemsOf, membersOf, plainValue, stringAt, treeAt, type Tree } from '../base/tree';
import { asFields, type Fields } from '../base/unknown';
import type { Host } from '../hosts/host';
import { launchesOf } from '../inventory/launches';
import type { Component } from './catalogue';
import type { Context } from './context';

/** What Tackle's own commands run besides the script. */
const PLUMBING = new Set(['trap', 'cat', 'sleep', 'printf', '[', 'break', 'exit', 'true']);

/** A handler in a settings file that starts a component's script. */
export interface Entry {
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
export function entriesOf(
  context: Context,
  host: Host,
  settings: Tree | undefined,
  component: Component,
): Entry[] {
  if (component.kind !== 'hook') return [];
  const script = join(context.project, component.path);
  const shell = { folder: context.project, variables: host.hookVariables(context.project) };
  return membersOf(treeAt(settings, 'hooks')).flatMap(({ key: event, value: groups }) =>
    itemsOf(groups).flatMap((group, groupIndex) =>
      itemsOf(treeAt(group, 'hooks')).flatMap((handler, handlerIndex) => {
        const command = stringAt(handler, 'command') ?? '';
        const launches = command.includes(component.id) ? launchesOf(command, shell) : [];
        if (!launches.some((launch) => launch.script === script)) return [];
        return {
          event,
          groupIndex,
          handlerIndex,
          group: asFields(plainValue(group)),
          handler: asFields(plainValue(handler)),
          offset: handler.start,
          isOwn: launches.every((launch) => launch.script === script || PLUMBING.has(launch.program ?? '')),
        };
      }),
    ),
  );
}

/** The handlers that this release wires for a component, by event. */
export function shippedHandlers(host: Host, { path, triggers }: Component): Record<string, Fields> {
  return Object.fromEntries(triggers.map((trigger) => [trigger.event, host.wiring.handler(path, trigger)]));
}
