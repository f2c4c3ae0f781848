// Node's `require` and `import`, as far as they lead into the project.
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, resolve } from 'node:path';
import { attempt } from '../../../platform/errors';
import { newScope, type Call } from '../context';
import type { Interpreter } from '../interpreter';
import { memberOf } from '../objects';
import { include, noteLoad, programIn, runUnknown } from '../process';
import { constant, exactText, isExact, UNKNOWN, type Value } from '../value';

const ENDINGS = ['', '.js', '.json', '.node', '/index.js', '/package.json'];
/** The runners of TypeScript are more forgiving. */
const TYPESCRIPT_ENDINGS = ['.ts', '.tsx', '.mts', '/index.ts'];

export function loadModule(
  run: Interpreter,
  { args: [given = UNKNOWN], at }: Call,
  isImport: boolean,
): Value {
  const { disk, shell } = run.setting;
  const name =
    exactText(given) ??
    given
      .filter(isExact)
      .map(({ value }) => String(value))
      .find((path) => isAbsolute(path) && ENDINGS.some((ending) => disk.isFile(path + ending)));
  if (name === undefined) return runUnknown(run, at);
  if (isBuiltin(name)) return [{ kind: 'builtin', name: name.replace(/^node:|\/promises$/g, '') }];
  const foreign: Value = [{ kind: 'builtin', name, isForeign: true }];
  const { path: script } = run.context.unit;
  if (!name.startsWith('.') && !isAbsolute(name) && !name.startsWith('file://')) {
    noteLoad(run, { name, at, isFound: false });
    return foreign;
  }
  // To `import`, a name is a URL, and one to which Node adds no ending.
  const plain = isImport ? (attempt(() => decodeURI(name.replace(/[?#].*/, ''))) ?? name) : name;
  const path = resolve(
    script === undefined ? shell.folder : dirname(disk.realPath(script)),
    plain.replace(/^file:\/\//, ''),
  );
  const isTypeScript = /\.[cm]?ts$/.test(script ?? '');
  const candidates = [
    ...(isImport && !isTypeScript ? [''] : ENDINGS).map((ending) => path + ending),
    ...(isTypeScript ? TYPESCRIPT_ENDINGS.map((ending) => path.replace(/\.m?js$/, '') + ending) : []),
  ];
  const file = candidates.find((each) => disk.isFile(each));
  noteLoad(run, { name, at, path: file ?? path, isFound: file !== undefined });
  if (file?.endsWith('.json') && !file.endsWith('package.json')) return UNKNOWN;
  return (file !== undefined && /\.[cm]?[jt]s$/.test(file) && exportsOf(run, file, foreign)) || foreign;
}

function exportsOf(run: Interpreter, path: string, meanwhile: Value): Value | undefined {
  const { modules, main } = run.context.process;
  if (modules.has(path) || path === main.path) return modules.get(path);
  const program = programIn(run, path, run.languages.javascript);
  if (!program) return undefined;
  const scope = newScope();
  modules.set(path, meanwhile);
  include(run, program, scope);
  const module = scope.cells.get('module')?.value;
  modules.set(path, module ? memberOf(run, module, constant('exports'), program.unit) : meanwhile);
  return modules.get(path);
}
