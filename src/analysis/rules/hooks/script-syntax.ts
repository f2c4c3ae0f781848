import type { CodeProblem } from '../../../formats/javascript';
import { loweredFile } from '../../../formats/script/process';
import { shell } from '../../../formats/script/shell/library';
import { perContent, type Disk } from '../../../platform/disk';
import { locate, type Source, type Span } from '../../../platform/text';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks } from './support/launches';
import { scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';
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
        inScript: { source: use.script, span: lineSpan(use.script, error.line) },
        hooks: [use.hook],
        message: `This hook cannot start: line ${error.line} of ${shown(use.path, inventory)} has a syntax error (${error.message}).${alsoBlocks(file, use, isShell(use) ? 2 : 1)}`,
      };
    }
    yield* scriptProblems(file, inventory, deeperErrors);
  },
};

/** Those in Python, and in what a script loads or holds in a string. */
function* deeperErrors({ file, hook, summary, inventory }: HookScript): Generator<ScriptFault> {
  const uses = summary.syntaxErrors.length > 0 ? readScripts({ ...file, hooks: [hook] }, inventory.disk) : [];
  for (const { language, message, at, isCertain } of summary.syntaxErrors) {
    const use = uses.find(({ script }) => script === at.script);
    if (language !== 'python' && (use !== undefined || !at.script)) continue;
    if (language === 'javascript' && !uses.some(isJavaScript)) continue;
    const where = at.script
      ? `line ${locate(at.script, at.code.span.start).line} of ${shown(at.script.path, inventory)}`
      : 'its Python code';
    const what = `${where} has a syntax error (${message}).`;
    yield language !== 'shell' && (isCertain || use)
      ? { at, severity: 'error', message: `This hook cannot start: ${what}` }
      : { at, message: `Part of this hook cannot run: ${what}` };
  }
}

function lineSpan({ text }: Source, line: number): Span {
  const start = text.split('\n', line - 1).reduce((length, each) => length + each.length + 1, 0);
  return { start, end: start + (/.*/.exec(text.slice(start))?.[0].length ?? 0) };
}

const shellError = perContent((script): CodeProblem | undefined => {
  const { error } = loweredFile(script, shell);
  return error && { message: error.message, line: locate(asShell(script).source, error.start).line };
});

/** Code that is sound as the other kind of module is left to `script-module-type`. */
function javaScriptError(use: ScriptUse, disk: Disk): CodeProblem | undefined {
  const commonJs = isJavaScript(use) ? asCommonJs(use.script) : undefined;
  const module = commonJs && asModule(use.script);
  if (!commonJs || !module) return undefined;
  const type = moduleTypeOf(use.path, disk) ?? (module.line > commonJs.line ? 'module' : 'commonjs');
  return type === 'module' ? module : commonJs;
}
