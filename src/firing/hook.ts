// What both explaining and running need to know of one hook.
import { basename } from 'node:path';
import { projectRelative } from '../base/paths';
import { clip, oneLine, type Location } from '../base/text';
import { plainValue, stringAt } from '../base/tree';
import { asFields, type Fields } from '../base/unknown';
import type { HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';

const MAX_LABEL = 60;

export function hooksOf({ files }: Inventory): HookItem[] {
  return files.flatMap((file) => file.hooks.map((hook) => ({ file, hook })));
}

/** The event on which the host runs it, which in an agent need not be the one that is written. */
export function eventOf({ file, hook: { event } }: HookItem): string {
  return (file.kind === 'agent' && file.host.hookFacts.events.get(event.key)?.inAgent) || event.key;
}

/** Empty where the event ignores matchers. */
export function matcherOf(item: HookItem): string {
  const isHeeded = item.file.host.hookFacts.events.get(eventOf(item))?.matcher;
  return (isHeeded && stringAt(item.hook.group, 'matcher')) || '';
}

export function conditionOf({ hook }: HookItem): string | undefined {
  return stringAt(hook.handler, 'if') || undefined;
}

export function handlerOf({ hook }: HookItem): Fields {
  return asFields(plainValue(hook.handler));
}

/** The folder of the plugin or skill that defines it. */
export function rootOf({ file, hook }: HookItem): string | undefined {
  return hook.shell.variables[file.host.hookFacts.variables.root];
}

/** Its script or its programs. The whole command could hold a token. */
export function labelOf({ hook: { script, launches, handler } }: HookItem): string {
  const paths = script ? [script] : launches.flatMap(({ program }) => program ?? []);
  const names = [...new Set(paths.map((path) => basename(path)))].join(', ');
  return clip(oneLine(names || `${stringAt(handler, 'type') ?? 'unnamed'} hook`), MAX_LABEL);
}

export function placeOf({ file, line }: Location, project: string): string {
  return `${projectRelative(project, file)}:${line}`;
}
