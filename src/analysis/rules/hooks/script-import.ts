import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { perContent, type Disk } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { modulesLoadedBy } from '../../../formats/imports';
import { jsonValue } from '../../../formats/json';
import { ancestors } from '../../../platform/paths';
import { asFields, type Fields } from '../../../platform/unknown';
import type { Inventory, InventoryFile } from '../../inventory/model';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks, comesWithSetup, isSetInSettings } from './support/launches';
import { asCommonJs, isJavaScript, readScripts, type ScriptUse } from './support/scripts';

const ENDINGS = ['', '.js', '.json', '.node'];
const PACKAGE_NAME = /^(@[\w.-]+\/)?[\w.-]+(?=\/|$)/;
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

interface Lack {
  readonly advice: string;
  readonly awaitsSetup?: boolean;
}

const modulesOf = perContent(({ text }) => modulesLoadedBy(text));
const fieldsOf = perContent(({ text }) => asFields(jsonValue(text)));

export const scriptImport: Rule = {
  id: 'script-import',
  *check(file, inventory) {
    for (const use of readScripts(file, inventory.disk).filter(isJavaScript)) {
      // The command may install or build what the script needs, or tell Node where else to look.
      if (
        use.launch.guard === 'checked' ||
        /NODE_(PATH|OPTIONS)|\b(npm|pnpm|yarn)\b/.test(use.hook.command ?? '')
      )
        continue;
      const folder = dirname(inventory.disk.realPath(use.path));
      const lacks = modulesOf(use.script).flatMap(({ name, line }) => {
        const lack = name.startsWith('.')
          ? lackOfFile(name, folder, use, file, inventory)
          : lackOfPackage(name, folder, file, inventory);
        return lack ? { ...lack, name, line } : [];
      });
      // What an install will bring must not hide what it will not.
      const lack = lacks.find(({ awaitsSetup }) => !awaitsSetup) ?? lacks[0];
      if (!lack) continue;
      yield {
        severity: 'error',
        span: use.word.source.span,
        hooks: [use.hook],
        message: `This hook cannot start: line ${lack.line} of ${shown(use.path, inventory)} loads ${lack.name}, which is not there.${alsoBlocks(file, use)} ${lack.advice}`,
        awaitsSetup: lack.awaitsSetup,
      };
    }
  },
};

function lackOfFile(
  name: string,
  folder: string,
  { script, hook }: ScriptUse,
  file: InventoryFile,
  inventory: Inventory,
): Lack | undefined {
  const { disk } = inventory;
  // To `import`, a name is a URL, and one to which Node adds no ending.
  const path = resolve(folder, attempt(() => decodeURI(name.replace(/[?#].*/, ''))) ?? name);
  if (disk.isFile(path)) return undefined;
  if (!ENDINGS.some((ending) => disk.stat(resolve(folder, name) + ending)))
    return comesWithSetup(file, path, inventory)
      ? { advice: 'Build that file, or correct the path.', awaitsSetup: true }
      : { advice: 'Restore that file, or correct the path.' };
  const mayRequire = !asCommonJs(script) || script.text.includes('createRequire');
  return mayRequire || hook.command?.includes('specifier-resolution')
    ? undefined
    : { advice: "An import needs the file's whole name, with its ending." };
}

function lackOfPackage(
  name: string,
  folder: string,
  file: InventoryFile,
  inventory: Inventory,
): Lack | undefined {
  const { disk, environment } = inventory;
  const packageName = PACKAGE_NAME.exec(name)?.[0];
  if (!packageName || isBuiltin(name)) return undefined;
  if (environment.variables.NODE_PATH || isSetInSettings(file, inventory, 'NODE_PATH')) return undefined;
  const folders = ancestors(folder);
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
