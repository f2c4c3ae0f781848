// `.tackle/.gitignore` keeps STRUCTURE.json out of git, and a local install's tasks, notes and configuration too.
import { join } from 'node:path';
import { IGNORE_FILE, IGNORE_TEXT } from '../../packs/context/structure-ignore';
import { ignorePattern, listedAmong } from '../../platform/git/ignore';
import { LOCK_FILE, STATE_FOLDER, STRUCTURE_FILE, TACKLE_FOLDER } from '../../platform/layout';
import { lineEndOf, withLineEnds } from '../../platform/text';
import { COMPONENTS, componentsOf, GIT_HOOK } from './catalogue';
import type { SetupContext } from './context';
import type { Draft } from './draft';

const EVERYTHING = '*';
const LINE = '/STRUCTURE.json';

/** Whether git shows nothing new in `.tackle/`, as a local install has it. */
export function ignoresEverything({ project, disk }: SetupContext): boolean {
  return addedLines(disk.readText(join(project, IGNORE_FILE))?.text ?? '')?.includes(EVERYTHING) ?? false;
}

export function updateIgnoreFile(draft: Draft): void {
  const { context, lock } = draft;
  const path = join(context.project, IGNORE_FILE);
  const text = context.disk.readText(path)?.text;
  // Ahead of its first write, so that it holds from the moment that a user stops tracking it. Like the logs, it outlasts an uninstall.
  const hasStructure =
    componentsOf(lock).includes(GIT_HOOK) ||
    (text !== undefined && context.disk.isFile(join(context.project, STRUCTURE_FILE)));
  const old = addedLines(text ?? IGNORE_TEXT);
  if (!old) {
    if (!lock.local) updateUsersFile(draft, path, text ?? '', hasStructure);
    return;
  }
  // Where the team shares tasks without an install, new ones must still show.
  const isPrivate = lock.local && lock.packs.length > 0 && listedAmong(context, [TACKLE_FOLDER]).length === 0;
  const added = isPrivate ? [EVERYTHING] : old.includes(EVERYTHING) ? privateFiles(draft) : [];
  const lines = [...old.filter((line) => line !== EVERYTHING), ...added];
  const after = withLineEnds(IGNORE_TEXT + lines.map((line) => `${line}\n`).join(''), lineEndOf(text ?? ''));
  const reason = `keeps ${lines.length > 0 ? 'your private files' : 'STRUCTURE.json'} out of git`;
  draft.write(path, hasStructure || lines.length > 0 ? after : undefined, reason, { isFirst: isPrivate });
}

/** What follows Tackle's text. Nothing, for a file that the user wrote. */
function addedLines(text: string): string[] | undefined {
  const plain = withLineEnds(text, '\n');
  return plain.startsWith(IGNORE_TEXT)
    ? plain.slice(IGNORE_TEXT.length).split('\n').filter(Boolean)
    : undefined;
}

/** What was private stays so when a local install ends, while new files show. */
function privateFiles(draft: Draft): string[] {
  const generated = [IGNORE_FILE, STRUCTURE_FILE, LOCK_FILE, ...COMPONENTS.map(({ path }) => path)];
  const untracked = listedAmong(
    draft.context,
    [TACKLE_FOLDER],
    ['--others', `--exclude=**/${STATE_FOLDER}/`],
  );
  const names = untracked.filter((name) => !generated.includes(name));
  if (names.length > 0)
    draft.note(
      `Your private files in ${TACKLE_FOLDER} stay out of git. To share one, take its line out of ${IGNORE_FILE}.`,
    );
  return names.map((name) => ignorePattern(name.slice(TACKLE_FOLDER.length + 1)));
}

function updateUsersFile(draft: Draft, path: string, text: string, hasStructure: boolean): void {
  const first = LINE + lineEndOf(text);
  if (hasStructure && !/^!?\/?STRUCTURE\.json\s*$/m.test(text))
    draft.write(path, first + text, 'keeps STRUCTURE.json out of git', { isUsers: true });
  else if (!hasStructure && text.startsWith(first))
    draft.write(path, text.slice(first.length), "Tackle's line taken out", { isUsers: true });
}
