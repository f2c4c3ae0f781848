// Origins and edits, from the records that installers keep. Nothing is fetched.
import { basename, dirname, join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { hostsWith } from '../../hosts';
import type { ProjectContext } from '../../hosts/host';
import { timeIn } from '../../hosts/inspection';
import { parseSettings } from '../../hosts/settings-format';
import { perContent, type Disk } from '../../platform/disk';
import { projectRelative } from '../../platform/paths';
import { redact } from '../../platform/secrets/redact';
import type { TextFile } from '../../platform/text-file';
import { asFields, asText, type Fields } from '../../platform/unknown';
import { abilityAt, quoted, type Ability } from '../abilities/ability';
import { filesIn, programAt } from '../abilities/files';
import { contentHash, treeHash, type HashedFile } from './folder-hashes';
import type { Origin } from './origin';

/** How long an install may go on writing files after the time in its record. */
const INSTALL_MS = 10_000;

export function originOf(context: ProjectContext, folder: string): Origin | undefined {
  return pluginOrigin(context, folder) ?? skillOrigin(context, folder);
}

function writtenAfter(disk: Disk, paths: readonly string[], installedMs: number): string[] {
  return paths.filter((path) => (disk.stat(path)?.mtimeMs ?? 0) > installedMs + INSTALL_MS);
}

/** No host keeps a hash, so the files' times decide. What a plugin writes for itself, such as a log, is no edit. */
function pluginOrigin(context: ProjectContext, folder: string): Origin | undefined {
  const { disk } = context;
  for (const { inspection, title } of hostsWith('inspection')) {
    const { id, source = '', copiedMs } = inspection.installOf(context, folder) ?? {};
    if (id === undefined) continue;
    const settings = [...inspection.manifests, ...inspection.pluginFiles].map((name) => join(folder, name));
    const editedFiles = writtenAfter(disk, filesIn(disk, folder), copiedMs ?? Infinity).filter(
      (path) => path.endsWith('.md') || settings.includes(path) || programAt(disk, path)?.runner,
    );
    const state = copiedMs === undefined ? 'unknown' : editedFiles.length > 0 ? 'edited' : 'unedited';
    return { kind: 'plugin', name: id, folder, source: redact(source), installer: title, state, editedFiles };
  }
  return undefined;
}

/** By the name of the folder that the CLI gives each skill. */
const entriesOf = perContent(({ text }) => {
  const folderName = (name: string): string =>
    name
      .toLowerCase()
      .replace(/[^a-z\d._]+/g, '-')
      .replace(/^[.-]+|[.-]+$/g, '');
  const entries = Object.entries(asFields(asFields(jsonValue(text)).skills));
  return new Map(entries.map(([name, entry]) => [folderName(name), asFields(entry)]));
});

/** The lock of the `skills` CLI for a folder such as `.agents/skills/<name>`, in a project or in the home folder. */
function lockOf({ disk, environment }: ProjectContext, folder: string): TextFile | undefined {
  if (basename(dirname(folder)) !== 'skills') return undefined;
  const { home, variables } = environment;
  const base = dirname(dirname(dirname(folder)));
  const state = variables.XDG_STATE_HOME ? join(variables.XDG_STATE_HOME, 'skills') : join(home, '.agents');
  return disk.readText(
    disk.isSame(base, home) ? join(state, '.skill-lock.json') : join(base, 'skills-lock.json'),
  );
}

export function lockEntryOf(context: ProjectContext, folder: string): Fields | undefined {
  const lock = lockOf(context, folder);
  return lock && entriesOf(lock).get(basename(folder));
}

/** Without this, the skills of a lock that does not parse would pass for the user's own. */
export function unreadableLocks(context: ProjectContext, folders: readonly string[]): Ability[] {
  return [...new Set(folders.flatMap((folder) => lockOf(context, folder) ?? []))].flatMap((lock) => {
    const { problem } = parseSettings(lock);
    if (!problem) return [];
    const detail = `Tackle cannot parse this file, so it knows no skill's origin: ${quoted(problem.message)}.`;
    return abilityAt(lock, problem.start, { kind: 'unreadable', detail });
  });
}

function skillOrigin(context: ProjectContext, folder: string): Origin | undefined {
  const { disk } = context;
  const entry = lockEntryOf(context, folder);
  const source = asText(entry?.source);
  if (!entry || !source) return undefined;
  const paths = filesIn(disk, folder);
  const matches = hasHash(disk, folder, paths, asText(entry.computedHash) ?? asText(entry.skillFolderHash));
  // The hash is that of the source, which the CLI does not copy whole. So it takes a newer file to prove an edit.
  const installedMs = timeIn(entry.updatedAt) ?? (disk.stat(folder)?.birthtimeMs || Infinity);
  const editedFiles = matches ? [] : writtenAfter(disk, paths, installedMs);
  const state = matches
    ? 'unedited'
    : editedFiles.length > 0
      ? 'edited'
      : matches === false
        ? 'differs'
        : 'unknown';
  return {
    kind: 'skill',
    name: basename(folder),
    folder,
    source: redact(source),
    installer: 'the skills CLI',
    state,
    editedFiles,
  };
}

/** Unset where there is no hash, or a file cannot be read. */
function hasHash(
  disk: Disk,
  folder: string,
  paths: readonly string[],
  hash: string | undefined,
): boolean | undefined {
  const files = paths.flatMap((path): HashedFile | [] => {
    const bytes = disk.readText(path)?.bytes;
    const isExecutable = ((disk.stat(path)?.mode ?? 0) & 0o100) > 0;
    return bytes ? { name: projectRelative(folder, path), bytes, isExecutable } : [];
  });
  if (!hash || files.length < paths.length) return undefined;
  const hashOf = hash.length === 40 ? treeHash : contentHash;
  // Git may have changed the line ends.
  const withLineFeeds = ({ bytes, ...file }: HashedFile): HashedFile => ({
    ...file,
    bytes: bytes.includes(0)
      ? bytes
      : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'),
  });
  return hashOf(files) === hash || hashOf(files.map(withLineFeeds)) === hash;
}
