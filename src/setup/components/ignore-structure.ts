import { join } from 'node:path';
import { STRUCTURE_FILE } from '../../platform/layout';
import { lineEndOf } from '../../platform/text';
import { IGNORE_FILE, IGNORE_TEXT } from '../../packs/context/structure-ignore';
import type { Draft } from './draft';

const REASON = 'keeps STRUCTURE.json out of git';
const LINE = '/STRUCTURE.json';

/** Done ahead of the first write, so that it holds from the moment that a user stops tracking the file. */
export function ignoreStructure(draft: Draft): void {
  const { project, disk } = draft.context;
  const path = join(project, IGNORE_FILE);
  const text = disk.readText(path)?.text;
  if (text === undefined) draft.write(path, IGNORE_TEXT, REASON);
  else if (!text.includes('STRUCTURE') && !draft.lock.local)
    draft.write(path, LINE + lineEndOf(text) + text, REASON, { isUsers: true });
}

/** Like the logs, a STRUCTURE.json stays after an uninstall, and stays ignored. */
export function unignoreStructure(draft: Draft): void {
  const { project, disk } = draft.context;
  const path = join(project, IGNORE_FILE);
  const text = disk.readText(path)?.text;
  if (text === undefined || disk.stat(join(project, STRUCTURE_FILE))) return;
  const added = LINE + lineEndOf(text);
  if (text === IGNORE_TEXT) draft.write(path, undefined, 'not edited');
  else if (text.startsWith(added))
    draft.write(path, text.slice(added.length), "Tackle's line", { isUsers: true });
}
