// In a collection nothing says what a folder is for, so only what looks like a definition counts as one.
import { basename, dirname, relative, sep } from 'node:path';
import { discover, SKILL_FILE, type Candidate } from '../../analysis/inventory/discover';
import { frontmatterOf } from '../../formats/frontmatter';
import type { Host, ConfigSource } from '../../hosts/host';
import { perContent, type Disk } from '../../platform/disk';

/** How far down a file the keys of misplaced frontmatter are looked for. */
const HEAD_LENGTH = 2000;
/** Other programs' files, and templates that a tool has yet to fill in. */
const OTHER_KIND = /\.(prompt|agent|chatmode|instructions|tpl|template)\.md$/;
const OWN_BUNDLE = ['skills', 'commands', 'agents'];

/** Found by their look, since frontmatter that does not parse is just what must be reported. */
const keysOf = perContent((file): string[] => {
  const { block, problem } = frontmatterOf(file);
  const head = block || problem ? file.text.slice(0, block?.end ?? HEAD_LENGTH) : '';
  return head.match(/^[\w-]+(?=:)/gm) ?? [];
});

export function discoverCollected(disk: Disk, place: ConfigSource, host: Host): Candidate[] {
  const candidates = discover(disk, place);
  if (place.kind === 'skills') return candidates.filter((candidate) => isSkill(candidate));
  const keysAt = (path: string): string[] => {
    const file = disk.readText(path);
    return file ? keysOf(file) : [];
  };
  // A page of a documentation site has a title.
  const possible = candidates.filter(
    (each) => belongs(disk, each, host) && !keysAt(each.path).includes('title'),
  );
  const folders = new Set(
    possible.filter(({ path }) => isTelling(keysAt(path), place, host)).map(({ path }) => dirname(path)),
  );
  // Beside a real one, a command needs no frontmatter. Among agents, a file with none of their keys is a note.
  const isNote = (path: string): boolean =>
    place.kind === 'agents' &&
    disk.readText(path) !== undefined &&
    !keysAt(path).some((key) => host.definitionFacts.agent.keys.has(key));
  return possible.filter(({ path }) => folders.has(dirname(path)) && !isNote(path));
}

/** Skills may be sorted into folders of any depth. Those further down make a bundle of their own. */
function isSkill({ path, place, misplaced, brokenLink }: Candidate): boolean {
  if (!misplaced && !brokenLink) return true;
  const isNearMiss = misplaced === 'name' && /^skill\.md/i.test(basename(path));
  return basename(place.path) === 'skills' && (misplaced === undefined || isNearMiss);
}

function belongs(disk: Disk, { path, place }: Candidate, { packaging }: Host): boolean {
  const folders = relative(place.path, path).split(sep).slice(0, -1);
  return (
    !OTHER_KIND.test(path) &&
    !disk.list(dirname(path)).includes(SKILL_FILE) &&
    !folders.some((name) => OWN_BUNDLE.includes(name) || packaging?.collections?.isForeign(name, []))
  );
}

/** Whether these keys show a file to be a definition. */
function isTelling(keys: readonly string[], { kind }: ConfigSource, { definitionFacts }: Host): boolean {
  const known = definitionFacts[kind === 'agents' ? 'agent' : 'skill'].keys;
  return new Set(keys.filter((key) => known.has(key))).size >= (kind === 'agents' ? 2 : 1);
}
