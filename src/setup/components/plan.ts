import type { TextChange, TextEdit } from '../../platform/file-change';
import type { TextFile } from '../../platform/text-file';
import type { Component } from './catalogue';
import type { Template } from './template';

export interface WriteOptions extends Pick<TextEdit, 'keepCopy' | 'isExecutable' | 'within'> {
  /** Set for a file of the user's own, such as their settings, of which Tackle changes only a part. */
  readonly isUsers?: boolean;
  /** Set where the others must not come before it. */
  readonly isFirst?: boolean;
}

/** `reason` says why, in a few words. */
export type PlannedChange = TextChange & WriteOptions & { readonly reason: string };

/** A file that Tackle could not bring up to date, and so left as it is. */
export interface Conflict {
  readonly component: Component;
  readonly file: TextFile;
  readonly template: Template;
  readonly message: string;
}

/** All that a command would do. Making one writes nothing. */
export interface Plan {
  /** What an install will mean, to be read before its changes. */
  readonly summary?: readonly string[];
  readonly changes: readonly PlannedChange[];
  readonly conflicts: readonly Conflict[];
  /** What is left alone, and why. */
  readonly notes: readonly string[];
  readonly placesRuntime: boolean;
}

export function actionOf({ kind, before }: TextChange): 'create' | 'change' | 'delete' {
  return kind === 'delete' ? kind : before ? 'change' : 'create';
}

export function changesSomething({ changes, placesRuntime }: Plan): boolean {
  return changes.length > 0 || placesRuntime;
}

/** The order for reading: what happens to the user's own files matters most. */
export function usersFirst(changes: readonly PlannedChange[]): PlannedChange[] {
  return changes.toSorted((a, b) => Number(b.isUsers ?? false) - Number(a.isUsers ?? false));
}
