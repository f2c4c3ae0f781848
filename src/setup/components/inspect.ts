import { join } from 'node:path';
import gt from 'semver/functions/gt.js';
import { runtimeFolder } from '../../platform/layout';
import type { TextFile } from '../../platform/text-file';
import type { Component } from './catalogue';
import type { SetupContext } from './context';
import { releasedText } from './history';
import type { Lock, LockedComponent } from './lock';
import { digestOf, hasAllOf } from './merge';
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

export function inspect(context: SetupContext, lock: Lock, component: Component): Inspection {
  const path = join(context.project, component.path);
  const template = templateOf(context, component);
  const locked = lock.components[component.id];
  const read = context.disk.readText(path);
  const file = read?.text.trim() ? read : undefined;
  const version = (file && stampOf(file.text)) ?? locked?.version;
  const base = file && version ? baseOf(context, component, file.text, version, locked) : undefined;
  const shippedAs = [locked?.digest, base && digestOf(base)];
  return {
    path,
    template,
    locked,
    file,
    version,
    base,
    isEdited: file !== undefined && !shippedAs.includes(digestOf(file.text)),
    isOutdated: version !== undefined && gt(template.version, version),
    isNewer: locked !== undefined && gt(locked.version, template.version),
  };
}

/** The template whose digest is in the lock. A build from between two releases is found only in the runtime. */
export function lockedText(
  context: SetupContext,
  component: Component,
  locked?: LockedComponent,
): string | undefined {
  if (!locked?.digest) return undefined;
  const inFolder = (folder: string): string | undefined =>
    context.disk.readText(join(folder, component.template))?.text;
  const isIt = (text?: string): text is string => text !== undefined && digestOf(text) === locked.digest;
  const shipped = inFolder(context.packageRoot);
  return isIt(shipped)
    ? shipped
    : [releasedText(context, component, locked.version), inFolder(runtimeFolder(context.environment))].find(
        isIt,
      );
}

function baseOf(
  context: SetupContext,
  component: Component,
  text: string,
  version: string,
  locked: LockedComponent | undefined,
): string | undefined {
  const template = templateOf(context, component);
  if (version === template.version && version !== locked?.version) return template.text;
  if (!locked?.digest) return releasedText(context, component, version);
  const base = lockedText(context, component, locked);
  // A file that is older than the lock, as after a checkout, lacks changes that a merge would take for the user's.
  const isBehind = gt(locked.version, version) && !(base && hasAllOf(base, text));
  return isBehind ? releasedText(context, component, version) : base;
}
