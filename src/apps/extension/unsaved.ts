// Text that is in the editor and not yet on disk.
import * as vscode from 'vscode';
import { Disk } from '../../platform/disk';
import { attempt, Refusal } from '../../platform/errors';
import { resolveSymlinks, isInside } from '../../platform/paths';
import type { SetupContext } from '../../setup/components/context';

/** The project as the user sees it: the disk as it is now, under the editor's unsaved text. */
export function withUnsaved(context: SetupContext): SetupContext {
  const disk = new Disk();
  for (const document of unsavedDocuments()) disk.overlay(document.uri.fsPath, document.getText());
  return { ...context, disk };
}

/** Saves these files, and those in these folders, before Tackle changes them on disk. */
export function saveFiles(paths: readonly string[]): Promise<void> {
  const real = (path: string): string => attempt(() => resolveSymlinks(path)) ?? path;
  return save(
    unsavedDocuments().filter(({ uri }) =>
      paths.some((path) => isInside(path, uri.fsPath) || isInside(real(path), real(uri.fsPath))),
    ),
  );
}

/** As Run and Debug does, since a script may load any file. */
export function saveAll(): Promise<void> {
  return save(unsavedDocuments());
}

async function save(documents: readonly vscode.TextDocument[]): Promise<void> {
  for (const document of documents) {
    if (!(await document.save()) && document.isDirty)
      throw new Refusal(`${vscode.workspace.asRelativePath(document.uri)} could not be saved.`);
  }
}

function unsavedDocuments(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
}
