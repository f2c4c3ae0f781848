// What both explaining and running need to know of one hook.
import { basename, normalize } from 'node:path';
import type { Launch } from '../../formats/shell/model';
import { plainValue, stringAt } from '../../formats/tree';
import { RUNNER_FILE } from '../../platform/layout';
import { projectRelative } from '../../platform/paths';
import { clip, oneLine, type Location } from '../../platform/text';
import { asFields, type Fields } from '../../platform/unknown';
import { effectiveAt, excerptOf, readInPowerShell } from '../inventory/hook-table';
import { eventOf, hookItemsIn, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';

const MAX_LABEL = 60;

export function hooksOf({ files }: Inventory): HookItem[] {
  return files.flatMap(hookItemsIn);
}

/** Empty where the event ignores matchers. */
export function matcherOf(item: HookItem): string {
  const isHeeded = item.file.host.hookFacts.events.get(eventOf(item))?.matcher;
  return (isHeeded && stringAt(item.hook.nodes.matcher)) || '';
}

export function conditionOf({ file, hook }: HookItem): string | undefined {
  return stringAt(effectiveAt(file.host.hookFacts, hook.handler, 'if')) || undefined;
}

export function handlerOf({ hook }: HookItem): Fields {
  return asFields(plainValue(hook.handler));
}

/** Its script or its programs. The whole command could hold a token. */
export function labelOf(item: HookItem): string {
  const { script, handler } = item.hook;
  // The runner stands for several of Tackle's scripts, and its own name says nothing.
  if (script?.endsWith(normalize(RUNNER_FILE))) return 'Tackle';
  const paths = script
    ? [script]
    : namingLaunches(item).flatMap((launch) => scriptHandedTo(launch) ?? launch.program ?? []);
  const names = [...new Set(paths.map((path) => basename(path)))].join(', ');
  return clip(oneLine(names || `${stringAt(handler, 'type') ?? 'unnamed'} hook`), MAX_LABEL);
}

/** A hook that has a command only for Windows is known by that one everywhere. */
function namingLaunches({ file, hook }: HookItem): readonly Launch[] {
  const line = hook.command === undefined && excerptOf(file.source.text, hook.nodes.windowsCommand);
  if (!line) return hook.launches;
  const { launches } = readInPowerShell(line, hook.shell, file.host.hookFacts);
  return launches.map((launch) => ({ ...launch, program: launch.script ?? launch.program }));
}

/** As in `node -e "…a loader…" scripts/guard.js`. */
function scriptHandedTo({ inline, args }: Launch): string | undefined {
  return inline && args.findLast(({ value = '' }) => /^[\w./-]+\.([cm]?js|py|sh)$/.test(value))?.value;
}

export function placeOf({ file, line }: Location, project: string): string {
  return `${projectRelative(project, file)}:${line}`;
}
