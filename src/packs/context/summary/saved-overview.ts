// The last overview, so that a session in a project where nothing has changed need not wait for the indexer.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../../../platform/dist';
import { attempt } from '../../../platform/errors';
import type { WorkingTree } from '../../../platform/git/working-tree';
import { CONFIG_FILE, LOCK_FILE, STRUCTURE_FILE } from '../../../platform/layout';
import { readStateJson, writeStateJson } from '../../../platform/state-folder';
import { asFields, asNumber, asText } from '../../../platform/unknown';
import { cachePath } from '../store/cache';

interface Overview {
  readonly text?: string;
  /** In place of a text, when the indexer was started that did not finish in time. */
  readonly startedAt?: number;
}

/** It is empty once anything that it was made from has changed. Without git, that is not known. */
export function savedOverview(
  project: string,
  tree: WorkingTree,
  maxLength: number,
): Overview & { replace(overview: Overview): void } {
  const path = cachePath(project, 'overview.json');
  const files = tree.fingerprint();
  const others = [
    CLI,
    join(project, CONFIG_FILE),
    join(project, LOCK_FILE),
    join(project, '.git/info/exclude'),
  ];
  const stamps = others.map((each) => attempt(() => statSync(each, { throwIfNoEntry: false }))?.ctimeMs);
  const source = [maxLength, ...stamps, files].join();
  const saved = asFields(readStateJson(path));
  // The indexer also writes this file, where Tackle is installed.
  const lacksStructure = existsSync(join(project, LOCK_FILE)) && !existsSync(join(project, STRUCTURE_FILE));
  const isValid = Boolean(files) && saved.source === source && !lacksStructure;
  return {
    ...(isValid && { text: asText(saved.text), startedAt: asNumber(saved.startedAt) }),
    replace: (overview) => files && attempt(() => writeStateJson(project, path, { source, ...overview })),
  };
}
