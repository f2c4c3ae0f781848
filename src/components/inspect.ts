import { join } from 'node:path';
import gt from 'semver/functions/gt.js';
import type { TextFile } from '../base/text-file';
import type { Component } from './catalogue';
import type { Context } from './context';
import type { Lock, LockedComponent } from './lock';
import { hasAllOf, isEdited } from './merge';
import { stampOf } from './stamp';
import { templateOf, type Template } from './template';

/** A component's file, set against the lock and the shipped template. */
export interface Inspection {
  readonly path: string;
  readonly template: Template;
  readonly locked?: LockedComponent;
  /** Unset if it is gone, or blank. */
  readonly file?: TextFile;
  readonly version?: string;
  /** The template that the file started from, where that is known. */
  readonly base?: string;
  readonly isEdited: boolean;
  readonly isOutdated: boolean;
  /** Whether the lock has it from a later release than this one. */
  readonly isNewer: boolean;
}

export function inspect(context: Context, lock: Lock, component: Component): Inspection {
  const path = join(context.project, component.path);
  const template = templateOf(context, component);
  const locked = lock.components[component.id];
  const read = context.disk.readText(path);
  const file = read?.text.trim() ? read : undefined;
  const version = (file && stampOf(file.text)) ?? locked?.version;
  const base = file && version ? baseOf(file.text, version, locked, template) : undefined;
  return {
    path,
    template,
    locked,
    file,
    version,
    base,
    isEdited: file !== undefined && (base === undefined || isEdited(file.text, base)),
    isOutdated: version !== undefined && gt(template.version, version),
    isNewer: locked !== undefined && gt(locked.version, template.version),
  };
}

function baseOf(
  text: string,
  version: string,
  locked: LockedComponent | undefined,
  template: Template,
): string | undefined {
  if (version === template.version && version !== locked?.version) return template.text;
  const base = locked?.base?.join('\n');
  // A file that is older than the lock, as after a checkout, lacks changes that a merge would take for the user's.
  return locked && base && gt(locked.version, version) && !hasAllOf(base, text) ? undefined : base;
}
