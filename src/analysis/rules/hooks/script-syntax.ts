import { perContent, type Disk } from '../../../platform/disk';
import type { CodeProblem } from '../../../formats/javascript';
import { locate } from '../../../platform/text';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks } from './support/launches';
import {
  asCommonJs,
  asModule,
  asShell,
  isJavaScript,
  isShell,
  moduleTypeOf,
  readScripts,
  type ScriptUse,
} from './support/scripts';

export const scriptSyntax: Rule = {
  id: 'script-syntax',
  *check(file, inventory) {
    for (const use of readScripts(file, inventory.disk)) {
      const error = isShell(use) ? shellError(use.script) : javaScriptError(use, inventory.disk);
      if (!error) continue;
      yield {
        severity: 'error',
        span: use.word.source.span,
        hooks: [use.hook],
        message: `This hook cannot start: line ${error.line} of ${shown(use.path, inventory)} has a syntax error (${error.message}).${alsoBlocks(file, use, isShell(use) ? 2 : 1)}`,
      };
    }
  },
};

const shellError = perContent((script): CodeProblem | undefined => {
  const { error, source } = asShell(script);
  return error && { message: error.message, line: locate(source, error.start).line };
});

/** Code that is sound as the other kind of module is left to `script-module-type`. */
function javaScriptError(use: ScriptUse, disk: Disk): CodeProblem | undefined {
  const commonJs = isJavaScript(use) ? asCommonJs(use.script) : undefined;
  const module = commonJs && asModule(use.script);
  if (!commonJs || !module) return undefined;
  const type = moduleTypeOf(use.path, disk) ?? (module.line > commonJs.line ? 'module' : 'commonjs');
  return type === 'module' ? module : commonJs;
}
