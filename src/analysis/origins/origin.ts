import { projectRelative } from '../../platform/paths';
import { oneLine } from '../../platform/text';

/** Where an installed skill or plugin comes from. */
export interface Origin {
  readonly kind: 'skill' | 'plugin';
  /** The same for every version. */
  readonly name: string;
  readonly folder: string;
  /** A repository, address or folder. */
  readonly source: string;
  /** The program that has installed it, and would update it. */
  readonly installer: string;
  /** With `differs`, its hash is not the lock's, but no file is newer than the install. */
  readonly state: 'unedited' | 'edited' | 'differs' | 'unknown';
  /** The files that were written after the install. */
  readonly editedFiles: readonly string[];
}

const MAX_NAMED = 3;

export function originInWords({ source, installer, state, editedFiles, folder }: Origin): string {
  const names = editedFiles.slice(0, MAX_NAMED).map((path) => projectRelative(folder, path));
  const which =
    names.length > 0 ? ` (${names.join(', ')}${editedFiles.length > MAX_NAMED ? ', …' : ''})` : '';
  const edits = {
    unedited: ' Not edited since.',
    edited: ` Edited since${which}: its next update erases that.`,
    differs:
      ' It differs from its lock: it was edited, which its next update erases, or the install left out a file such as metadata.json.',
    unknown: '',
  }[state];
  return oneLine(`Installed from ${source} by ${installer}.${edits}`);
}
