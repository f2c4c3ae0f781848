import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import gt from 'semver/functions/gt.js';
import type { TextFile } from '../base/text-file';
import type { Fields } from '../base/unknown';
import type { Component } from './catalogue';
import type { Context } from './context';
import type { Entry } from './entries';
import type { Lock, LockedComponent } from './lock';
import { isEdited } from './merge';
import { stampOf } from './stamp';
import { templateOf, type Template } from './template';

/** A component's file, set against the lock and the shipped template. */
export interface Inspection {
  readonly path: string;
  readonly template: Template;
  readonly locked?: LockedComponent;
  readonly file?: TextFile;
  readonly version?: string;
  /** The template that the file started from, where that is known. */
  readonly base?: string;
  readonly isEdited: boolean;
  readonly isOutdated: boolean;
  /** From a later release than this one. */
  readonly isNewer: boolean;
}

export function inspect(context: Context, lock: Lock, component: Component): Inspection {
  const path = join(context.project, component.path);
  const template = templateOf(context, component);
  const locked = lock.components[component.id];
  const file = context.disk.readText(path);
  const version = (file && stampOf(file.text)) ?? locked?.version;
  // A user who settles a conflict by hand says so by taking the shipped stamp.
  const base =
    version === template.version && version !== locked?.version ? template.text : locked?.base.join('\n');
  return {
    path,
    template,
    locked,
    file,
    version,
    base,
    isEdited: file !== undefined && (base === undefined || isEdited(file.text, base)),
    isOutdated: version !== undefined && gt(template.version, version),
    isNewer: [version, locked?.version].some((each) => each !== undefined && gt(each, template.version)),
  };
}

/** Whether an entry differs from the handlers that were installed, by event. */
export function isEntryEdited(
  { event, group, handler }: Entry,
  installed: Record<string, Fields> | undefined,
): boolean {
  return !isDeepStrictEqual(handler, installed?.[event]) || Object.keys(group).some((key) => key !== 'hooks');
}
