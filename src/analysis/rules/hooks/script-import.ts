import { basename, dirname, join } from 'node:path';
import { jsonValue } from '../../../formats/json';
import type { Load } from '../../../formats/script/summary';
import { perContent, type Disk } from '../../../platform/disk';
import { ancestors, isInside } from '../../../platform/paths';
import { locate } from '../../../platform/text';
import { asFields, type Fields } from '../../../platform/unknown';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks, comesWithSetup, isSetInSettings } from './support/launches';
import { scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';
import { isJavaScript, readScripts } from './support/scripts';

const ENDINGS = ['', '.js', '.json', '.node'];
const PACKAGE_NAME = /^(@[\w.-]+\/)?[\w.-]+(?=\/|$)/;
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
/** Such a command may install or build what the script needs, or say where else to look. */
const PREPARES = /NODE_(PATH|OPTIONS)|specifier-resolution|\b(npm|pnpm|yarn|pip3?)\b/;

interface Lack {
  readonly advice: string;
  /** After "which". */
  readonly problem?: string;
  readonly awaitsSetup?: boolean;
  /** Set where it works from the plugin's own folder. */
  readonly isInstallOnly?: boolean;
}

const fieldsOf = perContent(({ text }) => asFields(jsonValue(text)));

export const scriptImport: Rule = {
  id: 'script-import',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function faultsIn(script: HookScript): ScriptFault[] {
  const { file, hook, summary, inventory } = script;
  const loads = summary.loads.filter(({ isCertain, at }) => isCertain && at.script);
  const uses = loads.length > 0 ? readScripts({ ...file, hooks: [hook] }, inventory.disk) : [];
  const [use] = uses;
  if (!use || use.launch.guard === 'checked' || PREPARES.test(hook.command ?? '')) return [];
  const lacks = loads.flatMap((load) => {
    // Other runners than Node install packages and guess endings.
    const lack =
      load.language === 'javascript' && !uses.some(isJavaScript) ? undefined : lackOf(load, script);
    return lack ? { ...lack, load } : [];
  });
  // What an install will bring must not hide what it will not.
  const lack = lacks.find(({ awaitsSetup, isInstallOnly }) => !awaitsSetup && !isInstallOnly) ?? lacks[0];
  const source = lack?.load.at.script;
  if (!source) return [];
  const {
    load: { at, name, language, isFatal, isStarted },
    problem = 'is not there',
    advice,
    awaitsSetup,
  } = lack;
  const what = `line ${locate(source, at.code.span.start).line} of ${shown(source.path, inventory)} ${isStarted ? 'starts' : 'loads'} ${language === 'shell' ? shown(name, inventory) : name}, which ${problem}.`;
  if (lack.isInstallOnly)
    return [{ at, message: `Once installed, this hook cannot start: ${what} ${advice}` }];
  if (isStarted ?? (!isFatal && use.language !== 'sh'))
    return [{ at, message: `This hook goes on without part of its code: ${what} ${advice}` }];
  const blocks = alsoBlocks(file, use, use.language === 'sh' && language === 'shell' ? 2 : 1);
  return [
    { at, severity: 'error', message: `This hook cannot start: ${what}${blocks} ${advice}`, awaitsSetup },
  ];
}

function lackOf(load: Load, script: HookScript): Lack | undefined {
  const { path, isFound, language } = load;
  const { file, inventory } = script;
  if (path === undefined)
    return language === 'python' ? lackOfModule(load, script) : lackOfPackage(load, script);
  const { plugin } = file.place;
  if (load.isStarted && !isInside(plugin?.root ?? inventory.project, path)) return undefined;
  const isOwn = (each: string): boolean =>
    plugin !== undefined && isInside(inventory.disk.realPath(plugin.root), inventory.disk.realPath(each));
  if (isFound)
    return isOwn(load.at.script?.path ?? '') && !isOwn(path) && isInside(inventory.project, path)
      ? {
          problem: "is outside the plugin's folder",
          advice: `${file.host.title} installs a copy of that folder alone. Move the file into it.`,
          isInstallOnly: true,
        }
      : undefined;
  if (language === 'javascript' && ENDINGS.some((ending) => inventory.disk.stat(path + ending)))
    return { advice: "An import needs the file's whole name, with its ending." };
  return comesWithSetup(file, path, inventory) || !isInside(plugin?.root ?? inventory.project, path)
    ? { advice: 'Build that file, or correct the path.', awaitsSetup: true }
    : { advice: 'Restore that file, or correct the path.' };
}

/** Any name may be that of an installed package, unless it is plainly one of the project's own. */
function lackOfModule({ name, at }: Load, { file, inventory }: HookScript): Lack | undefined {
  if (name.startsWith('.'))
    return {
      problem: 'is relative to a package',
      advice: 'Python runs a script outside any package. Leave out the dot.',
    };
  const { disk, environment, project } = inventory;
  const root = file.place.plugin ? dirname(file.place.plugin.root) : project;
  const folders = ancestors(dirname(at.script?.path ?? '')).filter((folder) => isInside(root, folder));
  const home = folders.find((folder) => disk.isFile(`${join(folder, ...name.split('.'))}.py`));
  const mayBeInstalled = folders.some((folder) =>
    ['pyproject.toml', 'setup.py', 'setup.cfg'].some((each) => disk.isFile(join(folder, each))),
  );
  if (
    home === undefined ||
    mayBeInstalled ||
    environment.variables.PYTHONPATH ||
    isSetInSettings(file, inventory, 'PYTHONPATH')
  )
    return undefined;
  return {
    problem: 'Python does not find',
    advice: `It looks in the script's own folder, not in ${basename(home)}. Import it from there, or add that folder to sys.path.`,
  };
}

function lackOfPackage({ name, at }: Load, { file, inventory }: HookScript): Lack | undefined {
  const { disk, environment } = inventory;
  const packageName = name.includes(':') ? undefined : PACKAGE_NAME.exec(name)?.[0];
  if (!packageName || environment.variables.NODE_PATH || isSetInSettings(file, inventory, 'NODE_PATH'))
    return undefined;
  const folders = ancestors(dirname(disk.realPath(at.script?.path ?? '')));
  const isInstalledIn = (each: string): boolean =>
    ENDINGS.some((ending) => disk.stat(join(each, 'node_modules', packageName + ending)));
  if (folders.some(isInstalledIn)) return undefined;
  const manifests = folders.map((each) => manifestIn(disk, each));
  // A package may also load itself by name.
  if (manifests.some((manifest) => manifest.name === packageName)) return undefined;
  const lists = manifests.flatMap((manifest) => DEPENDENCY_LISTS.map((key) => asFields(manifest[key])));
  return lists.some((list) => Object.hasOwn(list, packageName))
    ? { advice: 'Install the packages that package.json lists.', awaitsSetup: true }
    : { advice: 'Install that package.' };
}

function manifestIn(disk: Disk, folder: string): Fields {
  const file = disk.readText(join(folder, 'package.json'));
  return file ? fieldsOf(file) : {};
}
