import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import gt from 'semver/functions/gt.js';
import valid from 'semver/functions/valid.js';
import { jsonValue } from '../../formats/json';
import { perContent, type Disk } from '../../platform/disk';
import { attempt, Refusal } from '../../platform/errors';
import { runtimeFolder } from '../../platform/layout';
import { resolveSymlinks } from '../../platform/paths';
import { asFields, asText, type Fields } from '../../platform/unknown';
import { writeAtomically } from '../../platform/write';
import { RECIPE_TEMPLATES } from '../recipes/catalogue';
import { COMPONENTS } from './catalogue';
import type { SetupContext } from './context';
import { HISTORY_FILE } from './history';
import HOOK_BUNDLES from './hook-bundles.json';

/** A hook that starts while these are replaced gets whole ones, old or new. What they share is the documented API. */
const BUNDLES = [...HOOK_BUNDLES, 'cli', 'server'].map((name) => `dist/${name}.cjs`);
/** What the command loads once it needs it. */
const PARTS = ['dist/grammars', 'dist/libraries', RECIPE_TEMPLATES];
const COMPILED = 'compiled';
const MANIFEST = 'package.json';

type Installation = Pick<SetupContext, 'disk' | 'environment' | 'packageRoot'>;

const digestOf = perContent(({ bytes }) => createHash('sha256').update(bytes).digest('hex'));

export function versionIn(disk: Disk, folder: string): string {
  return valid(asText(manifestIn(disk, folder).version)) ?? '0.0.0';
}

/** A whole runtime from a later release counts as current: it is never downgraded. */
export function runtimeState({
  disk,
  environment,
  packageRoot,
}: Installation): 'missing' | 'outdated' | 'current' {
  const runtime = runtimeFolder(environment);
  if (!BUNDLES.every((name) => disk.isFile(join(runtime, name)))) return 'missing';
  const digests = Object.entries(asFields(manifestIn(disk, runtime).digests));
  const isIn = (folder: string): boolean =>
    digests.length > 0 && digests.every(([name, digest]) => digestIn(disk, folder, name) === digest);
  const [placed, own] = [versionIn(disk, runtime), versionIn(disk, packageRoot)];
  return isIn(runtime) && (gt(placed, own) || (placed === own && isIn(packageRoot))) ? 'current' : 'outdated';
}

/** Copies what hooks and skills need out of the package, whose own folder changes with each release. */
export function placeRuntime({ disk, environment, packageRoot }: Installation): void {
  const runtime = runtimeFolder(environment);
  const { TACKLE_HOME } = environment.variables;
  if (TACKLE_HOME && !isAbsolute(TACKLE_HOME))
    throw new Refusal('TACKLE_HOME must be an absolute path, since hooks run in any folder.');
  if (resolveSymlinks(packageRoot) === resolveSymlinks(runtime)) {
    throw new Refusal(
      'The runtime is damaged, and cannot repair itself. Open the project in VS Code, or run `tackle install` from the package.',
    );
  }
  const files = [
    ...new Set(COMPONENTS.map(({ template }) => template)),
    ...PARTS.flatMap((folder) => disk.list(join(packageRoot, folder)).map((name) => `${folder}/${name}`)),
    HISTORY_FILE,
    ...BUNDLES,
    'dist/run.cjs',
  ];
  for (const name of files) writeAtomically(join(runtime, name), readFileSync(join(packageRoot, name)));
  // Hooks and the command keep V8's code for the bundles here. That of earlier ones is of no more use.
  attempt(() => rmSync(join(runtime, COMPILED), { recursive: true }));
  mkdirSync(join(runtime, COMPILED), { recursive: true });
  const digests = Object.fromEntries(files.map((name) => [name, digestIn(disk, packageRoot, name)]));
  writeAtomically(
    join(runtime, MANIFEST),
    `${JSON.stringify({ version: versionIn(disk, packageRoot), digests }, null, 2)}\n`,
  );
}

function manifestIn(disk: Disk, folder: string): Fields {
  return asFields(jsonValue(disk.readText(join(folder, MANIFEST))?.text ?? ''));
}

function digestIn(disk: Disk, folder: string, name: string): string | undefined {
  const file = disk.readText(join(folder, name));
  return file && digestOf(file);
}
