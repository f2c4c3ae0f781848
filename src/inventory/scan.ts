import { perContent, type Unreadable } from '../base/disk';
import { parseJson } from '../base/json';
import type { TextFile } from '../base/text-file';
import { HOSTS } from '../hosts';
import { NO_HOME, type Host, type Place, type Surroundings } from '../hosts/host';
import { discover, type Candidate } from './discover';
import { frontmatterOf } from './frontmatter';
import { hooksIn } from './hook-table';
import type { Inventory, InventoryFile } from './model';
import type { Shell } from './shell/model';
import { shellFor } from './shell/shell-for';

const jsonOf = perContent(({ text }) => parseJson(text));

/** Finds and parses every hook, skill and agent that a host would read for this project. */
export function scan(surroundings: Surroundings): Inventory {
  const setups = new Map(Object.values(HOSTS).map((host) => [host, host.survey(surroundings)]));
  return scanSetups(surroundings, setups);
}

/** Parses what `find` finds in each place of these setups. */
export function scanSetups(
  surroundings: Surroundings,
  setups: Inventory['setups'],
  find = discover,
): Inventory {
  const files: InventoryFile[] = [];
  const unreadable: (Unreadable & { place: Place })[] = [];
  for (const [host, { places }] of setups) {
    const candidates = places.flatMap((place) => find(surroundings.disk, place));
    for (const candidate of new Map(candidates.map((each) => [each.path, each])).values()) {
      const content = candidate.brokenLink ?? surroundings.disk.read(candidate.path);
      if (content && 'text' in content) files.push(parse(surroundings, host, candidate, content));
      else if (content) unreadable.push({ ...content, place: candidate.place });
    }
  }
  return { ...surroundings, files, unreadable, setups };
}

function parse(
  surroundings: Surroundings,
  host: Host,
  candidate: Candidate,
  source: TextFile,
): InventoryFile {
  const { place, misplaced } = candidate;
  const shell = withoutUnknownHome(shellFor(surroundings, host, candidate));
  if (place.holds === 'settings' || place.holds === 'hooks') {
    const parsed = jsonOf(source);
    return {
      kind: 'settings',
      host,
      place,
      source,
      ...parsed,
      hooks: hooksIn(source.text, parsed.root, shell),
    };
  }
  const frontmatter = frontmatterOf(source);
  const kind = place.holds === 'agents' ? 'agent' : 'skill';
  const name = place.plugin ? `${place.plugin.name}:${candidate.name}` : candidate.name;
  const hooks = misplaced === 'other-hosts' ? [] : hooksIn(source.text, frontmatter.root, shell);
  return { kind, host, place, source, name, frontmatter, misplaced, hooks };
}

/** With the user left out, a path that starts with `~` is as unknown as one that starts with any variable. */
function withoutUnknownHome(shell: Shell): Shell {
  const { HOME, ...variables } = shell.variables;
  return HOME === NO_HOME ? { ...shell, variables } : shell;
}
