// What the user has seen of each third-party skill and plugin. The file holds only names and hashes.
import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import type { Ability } from '../../analysis/abilities/ability';
import type { Origin } from '../../analysis/origins/origin';
import type { ProjectContext } from '../../hosts/host';
import type { Environment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { runtimeFolder } from '../../platform/layout';
import { readStateJson } from '../../platform/state-folder';
import { asFields, asList, asText } from '../../platform/unknown';
import { writeAtomically } from '../../platform/write';

export interface Baseline {
  /** The digests of its abilities when Tackle first met it, and of those that the user has been shown since. */
  readonly seen: readonly string[];
  /** Stands for its files as they last were when nothing in them was new. */
  readonly stamp?: string;
  /** The release of Tackle that found them. */
  readonly version?: string;
}

export const baselinesFile = (environment: Environment): string =>
  resolve(runtimeFolder(environment), '../abilities.json');

export const digest = (text: string): string =>
  createHash('sha256').update(text).digest('base64url').slice(0, 16);

/** An ability that has only moved is not new. One more file that cannot be read is. */
export const digestOf = ({ kind, detail, file }: Ability): string =>
  digest(kind === 'unreadable' ? `${basename(file)} ${detail}` : detail);

/** A plugin's folder changes with its version. */
export function baselineKey({ disk }: ProjectContext, folder: string, origin: Origin | undefined): string {
  return origin?.kind === 'plugin' ? `${origin.installer}: ${origin.name}` : disk.realPath(folder);
}

export function readBaselines(environment: Environment): Map<string, Baseline> {
  const entries = Object.entries(asFields(readStateJson(baselinesFile(environment))));
  return new Map(
    entries.map(([key, entry]) => {
      const { seen, stamp, version } = asFields(entry);
      return [key, { seen: asList(seen).map(String), stamp: asText(stamp), version: asText(version) }];
    }),
  );
}

/** Another window may have saved others meanwhile. A home folder that cannot be written only costs the notes. */
export function saveBaselines(environment: Environment, changed: ReadonlyMap<string, Baseline>): void {
  if (changed.size === 0) return;
  const all = Object.fromEntries([...readBaselines(environment), ...changed]);
  attempt(() => writeAtomically(baselinesFile(environment), JSON.stringify(all), 0o600));
}
