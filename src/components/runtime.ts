import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import gt from 'semver/functions/gt.js';
import valid from 'semver/functions/valid.js';
import type { Disk } from '../base/disk';
import { jsonValue } from '../base/json';
import { runtimeFolder } from '../base/layout';
import { asFields, asText } from '../base/unknown';
import { writeAtomically } from '../base/write';
import { COMPONENTS } from './catalogue';
import type { Context } from './context';

/** Each bundle stands alone, so a hook that starts while they are replaced gets a whole one, old or new. */
const BUNDLES = ['dist/activity.cjs', 'dist/cli.cjs'];
const FILES = [...COMPONENTS.map(({ template }) => template), ...BUNDLES];
const MANIFEST = 'package.json';

type Installation = Pick<Context, 'disk' | 'environment' | 'packageRoot'>;

export function versionIn(disk: Disk, folder: string): string {
  const manifest = asFields(jsonValue(disk.readText(join(folder, MANIFEST))?.text ?? ''));
  return valid(asText(manifest.version)) ?? '0.0.0';
}

/** A runtime from a later release counts as current: it is never downgraded. */
export function runtimeState({
  disk,
  environment,
  packageRoot,
}: Installation): 'missing' | 'outdated' | 'current' {
  const runtime = runtimeFolder(environment);
  if (!BUNDLES.every((name) => disk.isFile(join(runtime, name)))) return 'missing';
  const [placed, own] = [versionIn(disk, runtime), versionIn(disk, packageRoot)];
  if (placed !== own) return gt(placed, own) ? 'current' : 'outdated';
  const isSame = (name: string): boolean =>
    disk.readText(join(runtime, name))?.text === disk.readText(join(packageRoot, name))?.text;
  return FILES.every(isSame) ? 'current' : 'outdated';
}

/** Copies what hooks and skills need out of the package, whose own folder changes with each release. */
export function placeRuntime({ disk, environment, packageRoot }: Installation): void {
  const runtime = runtimeFolder(environment);
  for (const name of FILES) writeAtomically(join(runtime, name), readFileSync(join(packageRoot, name)));
  writeAtomically(join(runtime, MANIFEST), `${JSON.stringify({ version: versionIn(disk, packageRoot) })}\n`);
}
