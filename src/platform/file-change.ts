// A change to a user's file, as data: making one writes nothing. `applyChanges` carries it out.
import { applyEdits, type Edit } from './text';
import type { TextFile } from './text-file';

interface Target {
  readonly path: string;
  /** The folder that the change must stay in, where that is not the project. */
  readonly within?: string;
}

export interface TextEdit extends Target {
  readonly kind: 'edit';
  /** The file as it was read, which it must still be. One that was missing counts as empty. */
  readonly before: TextFile | undefined;
  readonly edits: readonly Edit[];
  /** Set where the change throws the user's own edits away. */
  readonly keepCopy?: boolean;
  /** The mode of a file that was missing. */
  readonly isExecutable?: boolean;
}

export interface Deletion extends Target, Pick<TextEdit, 'before' | 'keepCopy'> {
  readonly kind: 'delete';
}

export type TextChange = TextEdit | Deletion;

export type FileChange =
  | TextChange
  | (Target & { readonly kind: 'create'; readonly text: string })
  | (Target & { readonly kind: 'copy'; readonly from: string })
  | (Target & { readonly kind: 'move'; readonly to: string })
  | (Target & { readonly kind: 'make-executable' });

export function editFile(before: TextFile, ...edits: Edit[]): TextEdit {
  return { kind: 'edit', path: before.path, before, edits };
}

/** Gives a file, which need not exist, this text. Without a text, deletes it. */
export function setText(path: string, before: TextFile | undefined, text: string | undefined): TextChange {
  return text === undefined
    ? { kind: 'delete', path, before }
    : { kind: 'edit', path, before, edits: [{ start: 0, end: before?.text.length ?? 0, text }] };
}

/** Nothing, for a file that is deleted. */
export function textAfter(change: TextEdit): string;
export function textAfter(change: TextChange): string | undefined;
export function textAfter(change: TextChange): string | undefined {
  return change.kind === 'edit' ? applyEdits(change.before?.text ?? '', change.edits) : undefined;
}

export function pathsOf(change: FileChange): string[] {
  return change.kind === 'move' ? [change.path, change.to] : [change.path];
}
