import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { perContent } from '../../base/disk';
import { modulesLoadedBy } from '../../base/imports';
import { jsonValue } from '../../base/json';
import { ancestors } from '../../base/paths';
import { asFields } from '../../base/unknown';
import type { Inventory } from '../../inventory/model';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks, isSetInSettings } from './support/launches';
import { isJavaScript, readScripts } from './support/scripts';

const ENDINGS = ['', '.js', '.json', '.node'];
const PACKAGE_NAME = /^(@[\w.-]+\/)?[\w.-]+(?=\/|$)/;

const modulesOf = perContent(({ text }) => modulesLoadedBy(text));

export const scriptImport: Rule = {
  id: 'script-import',
  *check(file, inventory) {
    for (const use of readScripts(file, inventory.disk).filter(isJavaScript)) {
      const folder = dirname(inventory.disk.realPath(use.path));
      // The command may install or build what the script needs, or tell Node where else to look.
      if (
        use.launch.guard === 'checked' ||
        /NODE_(PATH|OPTIONS)|\b(npm|pnpm|yarn)\b/.test(use.hook.command ?? '')
      )
        continue;
      const missing = modulesOf(use.script).find(({ name }) => isMissing(name, folder, inventory));
      if (!missing) continue;
      const advice = missing.name.startsWith('.')
        ? 'Restore that file, or correct the path.'
        : 'Install that package.';
      yield {
        severity: 'error',
        span: use.word.source.span,
        hooks: [use.hook],
        message: `This hook cannot start: line ${missing.line} of ${shown(use.path, inventory)} loads ${missing.name}, which is not there.${alsoBlocks(file, use)} ${advice}`,
      };
    }
  },
};

function isMissing(name: string, folder: string, inventory: Inventory): boolean {
  const { disk, environment } = inventory;
  if (name.startsWith('.')) return !ENDINGS.some((ending) => disk.stat(resolve(folder, name) + ending));
  const packageName = PACKAGE_NAME.exec(name)?.[0];
  const looksElsewhere = environment.variables.NODE_PATH || isSetInSettings(inventory, 'NODE_PATH');
  if (!packageName || isBuiltin(name) || looksElsewhere) return false;
  // A package may also load itself by name.
  const mayProvide = (each: string): unknown =>
    ENDINGS.some((ending) => disk.stat(join(each, 'node_modules', packageName + ending))) ||
    asFields(jsonValue(disk.readText(join(each, 'package.json'))?.text ?? '')).name === packageName;
  return !ancestors(folder).some(mayProvide);
}
