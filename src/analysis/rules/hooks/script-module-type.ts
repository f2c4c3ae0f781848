import { basename, extname } from 'node:path';
import { commonJsNameIn } from '../../../formats/javascript';
import { perContent, type Disk } from '../../../platform/disk';
import type { TextFile } from '../../../platform/text-file';
import type { InventoryFile } from '../../inventory/model';
import type { Fix, Rule } from '../rule';
import { shown } from '../shown';
import { guess } from './support/fixes';
import { alsoBlocks } from './support/launches';
import {
  asCommonJs,
  asModule,
  isJavaScript,
  moduleTypeOf,
  readScripts,
  type ScriptUse,
} from './support/scripts';

const commonJsNameOf = perContent(({ text }) => commonJsNameIn(text));

export const scriptModuleType: Rule = {
  id: 'script-module-type',
  *check(file, inventory) {
    const uses = readScripts(file, inventory.disk).filter(isJavaScript);
    for (const use of uses) {
      const type = moduleTypeOf(use.path, inventory.disk);
      const fault = type && (type === 'module' ? faultAsModule : faultAsCommonJs)(use.script);
      if (!fault) continue;
      const [kind, ending] = type === 'module' ? ['an ES module', '.cjs'] : ['CommonJS', '.mjs'];
      const cause = /\.[cm]js$/.test(use.path) ? 'its ending' : `"type": "${type}" in package.json`;
      const canRename = type === 'commonjs' || !asCommonJs(use.script);
      const advice = canRename ? `Give it the ending ${ending}.` : 'Use import, or createRequire.';
      yield {
        severity: 'error',
        span: use.word.source.span,
        hooks: [use.hook],
        message: `This hook cannot start: because of ${cause}, Node loads ${shown(use.path, inventory)} as ${kind}, but ${fault}.${alsoBlocks(file, use)} ${advice}`,
        fixes: canRename ? rename(file, uses, use.path, ending, inventory.disk) : [],
      };
    }
  },
};

function faultAsModule(script: TextFile): string | undefined {
  const error = asModule(script);
  if (error)
    return asCommonJs(script) ? undefined : `line ${error.line} is not allowed in one (${error.message})`;
  const used = commonJsNameOf(script);
  return used && `line ${used.line} uses ${used.name}, which only CommonJS has`;
}

function faultAsCommonJs(script: TextFile): string | undefined {
  const error = asCommonJs(script);
  return error && !asModule(script)
    ? `line ${error.line} has syntax that only an ES module allows`
    : undefined;
}

/** It needs review, since other files may name the script too. */
function rename(
  file: InventoryFile,
  uses: readonly ScriptUse[],
  path: string,
  ending: string,
  disk: Disk,
): Fix[] {
  const to = path.slice(0, path.length - extname(path).length) + ending;
  if (disk.stat(to)) return [];
  const edits = uses
    .filter((use) => use.path === path)
    .map(({ word }) => word.source.find(basename(path))?.replaceWith(basename(to)));
  // Two edits of one plain YAML value would overlap.
  if (new Set(edits.map((edit) => edit?.start)).size < edits.length) return [];
  return guess(file, `Rename the script to ${basename(to)}`, ...edits).map((fix) => ({
    ...fix,
    changes: [...fix.changes, { kind: 'move', path, to }],
  }));
}
