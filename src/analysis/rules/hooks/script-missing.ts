import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Disk } from '../../../platform/disk';
import { isInside } from '../../../platform/paths';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';
import { nearest } from '../nearest';
import type { Fix, Problem, Rule } from '../rule';
import { shown } from '../shown';
import { guess } from './support/fixes';
import {
  alsoBlocks,
  anchor,
  comesWithSetup,
  NOT_FOUND,
  ownRoot,
  scriptsIn,
  type FileUse,
} from './support/launches';

const MAX_STEPS = 10;
/** On Debian and Ubuntu, /bin/sh is dash. */
const CD_FAILURE = { '/bin/sh': 2, bash: 1 };
const SETUP_ADVICE = 'Install or build it, or correct the path.';

export const scriptMissing: Rule = {
  id: 'script-missing',
  *check(file, inventory) {
    for (const use of scriptsIn(file)) {
      const { hook, launch, word, path } = use;
      if (launch.guard === 'checked' || exists(use, inventory.disk)) continue;
      const fixes = lookElsewhere(file, use, inventory);
      // A plugin may well expect a script of the projects that it is used in.
      const isProjects = file.place.plugin && !isInside(file.place.plugin.root, path) && fixes.length === 0;
      const isSure = !launch.guard && !isProjects;
      const fault = inventory.disk.isFolder(path) ? 'is a folder' : 'does not exist';
      const awaitsSetup = comesWithSetup(file, path, inventory);
      const hint =
        hook.line || hook.powerShellLine || !/[$~]/.test(word.value ?? '')
          ? ''
          : ' With "args" there is no shell: only the ${NAME} of a variable that the host sets is filled in.';
      yield {
        severity: isSure ? 'error' : 'warning',
        isSuspect: !isProjects,
        span: word.source.span,
        hooks: [hook],
        message: `This hook cannot start its script: ${shown(path, inventory)} ${fault}.${alsoBlocks(file, use, launch.interpreter?.exitIfMissing ?? NOT_FOUND)}${hint} ${awaitsSetup ? SETUP_ADVICE : 'Correct the path, or create the script.'}`,
        fixes,
        awaitsSetup,
      };
    }
    for (const hook of file.hooks) yield* missingFolder(file, hook, inventory);
  },
};

/** Only a `cd` that comes first is judged: any earlier program may have made the folder. */
function* missingFolder(file: InventoryFile, hook: Hook, inventory: Inventory): Iterable<Problem> {
  const [launch] = hook.launches;
  const folder = launch?.files.find(({ role }) => role === 'folder');
  if (!launch?.decidesExit || launch.guard || !folder || inventory.disk.isFolder(folder.path)) return;
  // A script in that folder is reported itself, and a plugin may expect a folder of the projects that use it.
  if (hook.script || file.place.plugin) return;
  yield {
    severity: 'error',
    span: folder.word.source.span,
    hooks: [hook],
    message: `This hook stops at its cd: there is no folder ${shown(folder.path, inventory)}.${alsoBlocks(file, { hook, launch }, CD_FAILURE[file.host.hookFacts.shell])} Correct the path, or create the folder.`,
    awaitsSetup: comesWithSetup(file, folder.path, inventory),
  };
}

function exists({ path, hook, launch: { interpreter } }: FileUse, disk: Disk): boolean {
  if (!interpreter && hook.shell.isOnWindows)
    return ['', '.exe', '.cmd', '.bat', '.ps1'].some((ending) => disk.isFile(path + ending));
  if (!interpreter || interpreter.language?.endsWith('sh')) return disk.isFile(path);
  // Node and its kin add an ending by themselves, and they and Python can run a folder.
  return ['', '.js', '.ts'].some((ending) => disk.stat(path + ending));
}

function lookElsewhere(file: InventoryFile, use: FileUse, inventory: Inventory): Fix[] {
  const { disk, project } = inventory;
  const { path, word, hook } = use;
  const siblings = disk.list(dirname(path)).filter((name) => name !== basename(path));
  const sibling =
    nearest(basename(path), siblings) ?? siblings.find((name) => parse(name).name === parse(path).name);
  if (sibling)
    return guess(file, `Change to ${sibling}`, word.source.find(basename(path))?.replaceWith(sibling));
  const steps = (word.value ?? '').split('/').slice(-MAX_STEPS);
  const found = steps
    .flatMap((_, index) =>
      [ownRoot(file, hook), project].map((root) => root && resolve(root, join('.', ...steps.slice(index)))),
    )
    .find((candidate) => candidate && disk.isFile(candidate));
  return found ? guess(file, `Change to ${shown(found, inventory)}`, anchor(file, use, found)) : [];
}
