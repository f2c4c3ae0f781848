// Where the rows of third parties come from, and what they have gained. It is laid over the rows once they show.
import { basename, dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ABILITY_TITLES, type Ability } from '../../analysis/abilities/ability';
import { filesIn } from '../../analysis/abilities/files';
import { inspect } from '../../analysis/abilities/inspect';
import { SKILL_FILE } from '../../analysis/inventory/candidates';
import { originInWords, type Origin } from '../../analysis/origins/origin';
import { lockEntryOf, originOf } from '../../analysis/origins/origins';
import type { Remark } from '../../analysis/status/remark';
import type { ProjectContext } from '../../hosts/host';
import { Disk } from '../../platform/disk';
import { grouped } from '../../platform/grouped';
import { isInside } from '../../platform/paths';
import { clip } from '../../platform/text';
import type { Health, Row } from '../rows/model';
import { baselineKey, digest, digestOf, readBaselines, saveBaselines, type Baseline } from './baselines';

const MAX_REMARKS = 10;
const MAX_SOURCE = 40;

interface Known {
  readonly stamp: string;
  readonly origin?: Origin;
  readonly gained: readonly Ability[];
}

export class Provenance {
  /** By the folder of the skill or plugin. */
  private known = new Map<string, Known>();

  /** `version` is Tackle's own. */
  constructor(private readonly version: string) {}

  /** Looks at the disk again, one folder at a time, and says whether any row would change. */
  async refresh(rows: readonly Row[], given: ProjectContext): Promise<boolean> {
    // A disk of its own, so that the tree does not watch every file of every plugin.
    const context = { ...given, disk: new Disk() };
    const isOthers = (row: Row, folder: string): boolean =>
      Boolean(row.pluginRoot ?? lockEntryOf(context, folder));
    const folders = new Set(
      rows.flatMap((row) => [folderOf(row) ?? []].flat().filter((folder) => isOthers(row, folder))),
    );
    const baselines = folders.size > 0 ? readBaselines(context.environment) : new Map<string, Baseline>();
    const changed = new Map<string, Baseline>();
    const known = new Map<string, Known>();
    for (const folder of folders) {
      await setImmediate();
      known.set(folder, await this.look(context, folder, baselines, changed));
    }
    saveBaselines(context.environment, changed);
    const before = this.known;
    this.known = known;
    return !isDeepStrictEqual(before, known);
  }

  addTo(health: Health): Health {
    if (this.known.size === 0) return health;
    const changed = new Map<Row, Row>();
    for (const [folder, rows] of grouped(health.rows, (row) => [folderOf(row) ?? ''])) {
      const { origin, gained } = this.known.get(folder) ?? {};
      if (!gained) continue;
      const byRow = grouped(gained, (ability) => [
        rows.find((row) => holds(row, ability.file, ability.line)) ?? rows[0],
      ]);
      for (const row of rows) changed.set(row, withProvenance(row, origin, byRow.get(row) ?? []));
    }
    return { ...health, rows: health.rows.map((row) => changed.get(row) ?? row) };
  }

  private async look(
    context: ProjectContext,
    folder: string,
    baselines: ReadonlyMap<string, Baseline>,
    changed: Map<string, Baseline>,
  ): Promise<Known> {
    const { version } = this;
    const stamp = stampOf(context, folder);
    const last = this.known.get(folder);
    const origin = last?.stamp === stamp ? last.origin : originOf(context, folder);
    const key = baselineKey(context, folder, origin);
    const baseline = baselines.get(key);
    if (baseline?.stamp === stamp && baseline.version === version) return { stamp, origin, gained: [] };
    const abilities =
      last?.stamp === stamp && last.gained.length > 0
        ? undefined
        : (await inspect(context, folder)).abilities;
    // What another release of Tackle finds in the same files is not a gain.
    const isSame = !baseline || baseline.stamp === stamp;
    const gained = isSame
      ? []
      : (abilities ?? last?.gained ?? []).filter((each) => !baseline.seen.includes(digestOf(each)));
    if (gained.length === 0)
      changed.set(key, { seen: abilities?.map(digestOf) ?? baseline?.seen ?? [], stamp, version });
    return { stamp, origin, gained };
  }
}

/** The folder of the installed plugin or skill that a row belongs to. */
function folderOf({ pluginRoot, bundle, component, location: { file } }: Row): string | undefined {
  if (bundle ?? component) return undefined;
  return pluginRoot ?? (basename(file) === SKILL_FILE ? dirname(file) : undefined);
}

function stampOf(context: ProjectContext, folder: string): string {
  const { disk } = context;
  const real = disk.realPath(folder);
  const files = filesIn(disk, real).map((path) => [path, disk.stat(path)?.size, disk.stat(path)?.ctimeMs]);
  return digest(JSON.stringify([files, lockEntryOf(context, folder)]));
}

function holds({ kind, path, location }: Row, file: string, line?: number): boolean {
  if (kind === 'hook' && file === location.file) return line === undefined || line === location.line;
  return basename(path) === SKILL_FILE ? isInside(dirname(path), file) : path === file;
}

function withProvenance(row: Row, origin: Origin | undefined, gained: readonly Ability[]): Row {
  const kinds = [
    ...new Set(gained.map(({ kind }) => ABILITY_TITLES[kind].replace(/^./, (first) => first.toLowerCase()))),
  ];
  const isEdited =
    origin?.state === 'edited' &&
    (origin.kind === 'skill' || origin.editedFiles.some((file) => holds(row, file)));
  const remarks = gained.slice(0, MAX_REMARKS).map(({ detail, file, line }): Remark => ({
    severity: 'warning',
    message: `New: ${detail}`,
    location: { file, line, column: 1 },
  }));
  const provenance = {
    origin,
    gained,
    news: kinds.length > 0 ? `new: ${kinds.join(', ')}` : '',
    brief: [
      isEdited ? 'edited' : '',
      origin?.kind === 'skill' ? `from ${clip(origin.source, MAX_SOURCE)}` : '',
    ]
      .filter(Boolean)
      .join(', '),
    sentences: origin ? originInWords(origin) : '',
  };
  return { ...row, provenance, remarks: [...row.remarks, ...remarks] };
}
