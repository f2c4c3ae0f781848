// What Can This Do?, for the editor and the command line alike.
import { ABILITY_TITLES, type Ability } from '../../analysis/abilities/ability';
import { inspect } from '../../analysis/abilities/inspect';
import { originInWords, type Origin } from '../../analysis/origins/origin';
import { originOf, unreadableLocks } from '../../analysis/origins/origins';
import type { ProjectContext } from '../../hosts/host';
import { grouped } from '../../platform/grouped';
import { isInside, projectRelative } from '../../platform/paths';
import { count, oneLine } from '../../platform/text';
import { baselineKey, digestOf, readBaselines, saveBaselines, type Baseline } from './baselines';

export interface Review {
  readonly abilities: readonly (Ability & { readonly isNew?: true })[];
  readonly origins: readonly Origin[];
  readonly files: number;
}

/** Inspects a folder or file for the user to look at. What was new in it is then no longer so. */
export async function review(context: ProjectContext, target: string): Promise<Review> {
  const { disk, environment } = context;
  const { abilities, files, roots } = await inspect(context, target);
  const baselines = readBaselines(environment);
  const looked = new Map<string, Baseline>();
  const fresh = new Set<Ability>();
  const origins = [...new Set([...roots, target])].flatMap((root) => {
    const origin = originOf(context, root);
    const key = baselineKey(context, root, origin);
    const baseline = baselines.get(key);
    const own =
      !baseline || isInside(root, target)
        ? abilities
        : abilities.filter(({ file }) => isInside(disk.realPath(root), disk.realPath(file)));
    const unseen = baseline ? own.filter((each) => !baseline.seen.includes(digestOf(each))) : [];
    for (const ability of unseen) fresh.add(ability);
    if (baseline && unseen.length > 0)
      looked.set(key, { ...baseline, seen: [...baseline.seen, ...unseen.map(digestOf)] });
    return origin ?? [];
  });
  saveBaselines(environment, looked);
  return {
    abilities: [
      ...abilities.map((each) => (fresh.has(each) ? { ...each, isNew: true as const } : each)),
      ...unreadableLocks(context, roots),
    ],
    origins,
    files,
  };
}

/** Paths are given from `base`. */
export function reviewAsText({ abilities, origins, files }: Review, base: string): string {
  const sections = Array.from(
    grouped(abilities, ({ kind }) => [ABILITY_TITLES[kind]]),
    ([title, members]) => {
      const lines = members.flatMap(({ file, line, detail, isNew }, index) => {
        const place = oneLine(`${projectRelative(base, file) || '.'}:${line}`);
        const before = members[index - 1];
        const heading = before?.file === file && before.line === line ? [] : [`  ${place}`];
        return [...heading, `    ${isNew ? 'NEW: ' : ''}${detail}`];
      });
      return [`${title} (${members.length})`, ...lines].join('\n');
    },
  );
  const sources = origins.map((origin) => `${oneLine(origin.name)}: ${originInWords(origin)}`).join('\n');
  const total =
    files + abilities.length === 0
      ? 'No hooks, skills or agents here.'
      : `${abilities.length > 0 ? count(abilities.length, 'fact') : 'Nothing found that runs unasked, uses the network, pre-approves a tool or is hidden'}. ${CAVEAT}`;
  return [sources, ...sections, total].filter(Boolean).join('\n\n');
}

const CAVEAT =
  'Tackle ran none of it.\nInstructions can ask the model for anything that its tools allow, so read them too.';
