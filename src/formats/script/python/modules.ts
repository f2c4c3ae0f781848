// Python's imports, as far as they lead into the project.
import { dirname, join, resolve } from 'node:path';
import { cellOf, newScope } from '../context';
import type { Interpreter } from '../interpreter';
import { include, noteLoad, programIn, variable } from '../process';
import type { Site } from '../summary';
import { constant, isExact, UNKNOWN, type ObjectAtom, type Value } from '../value';

/** The common modules of the standard library, and a few packages as plain. Any other from outside the project may do anything. */
const STANDARD = new Set(
  (
    'abc argparse ast asyncio atexit base64 bisect codecs collections concurrent configparser contextlib copy csv ctypes ' +
    'dataclasses datetime difflib enum errno fcntl fnmatch functools getpass glob gzip hashlib hmac html http inspect io ' +
    'itertools json logging math msvcrt operator os pathlib pickle platform pprint queue random re secrets select shlex shutil ' +
    'signal socket sqlite3 ssl stat statistics string struct subprocess sys tempfile textwrap threading time tomllib ' +
    'traceback types typing unicodedata urllib uuid warnings xml zipfile zoneinfo dotenv httpx orjson requests tomli yaml'
  ).split(' '),
);

export function importModule(run: Interpreter, name: string, at: Site): Value {
  const { unit } = run.context;
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  const [first = '', ...rest] = name.slice(dots).split('.');
  if (dots === 0 && STANDARD.has(first)) return [{ kind: 'builtin', name }];
  const foreign: Value = [{ kind: 'builtin', name, isForeign: true }];
  if (dots > 0 && (run.isInMain || unit.path === undefined)) {
    noteLoad(run, { name, at, isFound: false });
    return foreign;
  }
  const roots =
    dots > 0 ? [resolve(dirname(unit.path ?? ''), '../'.repeat(dots - 1))] : searchPathOf(run, at);
  const root =
    roots.find((folder) => folder !== undefined && fileOf(run, join(folder, first))) ??
    roots.find((folder) => folder !== undefined && run.setting.disk.isFolder(join(folder, first)));
  if (root === undefined) {
    if (!roots.includes(undefined))
      noteLoad(run, {
        name,
        at,
        isFound: false,
        path: dots > 0 ? join(roots[0] ?? '', `${first}.py`) : undefined,
      });
    return foreign;
  }
  let module = load(run, join(root, first), at);
  for (const [index, part] of rest.entries()) {
    const path = join(root, first, ...rest.slice(0, index + 1));
    const inner = load(run, path, at);
    // A bare folder may share its name with an installed package.
    if (!inner && fileOf(run, join(root, first))?.endsWith('__init__.py'))
      noteLoad(run, { name, at, isFound: false, path: `${path}.py` });
    if (inner) module?.fields.set(part, { value: [inner] });
    module = inner;
  }
  return module ? [module] : foreign;
}

/** A name in a module, or a module in a package. */
export function importFrom(run: Interpreter, from: string, name: string, at: Site): Value {
  const [module] = importModule(run, from, at);
  if (module?.kind === 'builtin') {
    const dotted = `${module.name}.${name}`;
    return run.context.unit.language.valueOf(run, dotted, at) ?? [{ ...module, name: dotted }];
  }
  if (module?.kind !== 'object') return UNKNOWN;
  const path = [...run.context.process.modules].find(([, [each]]) => each === module)?.[0];
  const inner = module.fields.has(name) || path === undefined ? undefined : load(run, join(path, name), at);
  return module.fields.get(name)?.value ?? [inner ?? { kind: 'builtin', name, isForeign: true }];
}

/** An entry is unset where only a run would tell it. */
function searchPathOf(run: Interpreter, at: Site): (string | undefined)[] {
  const { searchPath, environment } = run.context.process;
  const added =
    environment.some((scope) => cellOf(scope, 'PYTHONPATH')) || run.record.written.has('$PYTHONPATH')
      ? variable(run, 'PYTHONPATH', at)
      : [];
  const entries = searchPath.flatMap((list) => (list.kind === 'list' ? list.items.flat() : []));
  return [...entries.toReversed(), ...added].map((atom) =>
    isExact(atom) ? resolve(run.setting.shell.folder, String(atom.value)) : undefined,
  );
}

function fileOf({ setting: { disk } }: Interpreter, path: string): string | undefined {
  return [join(path, '__init__.py'), `${path}.py`].find((file) => disk.isFile(file));
}

function load(run: Interpreter, path: string, at: Site): ObjectAtom | undefined {
  const { modules } = run.context.process;
  const [loaded] = modules.get(path) ?? [];
  if (loaded?.kind === 'object') return loaded;
  const file = fileOf(run, path);
  const program = file === undefined ? undefined : programIn(run, file, run.languages.python);
  if (!program && !run.setting.disk.isFolder(path)) return undefined;
  const scope = newScope();
  const module: ObjectAtom = { kind: 'object', fields: scope.cells, at, isOpen: false };
  modules.set(path, [module]);
  if (!program) return module;
  noteLoad(run, { name: path, at, path: file, isFound: true });
  scope.cells.set('__name__', { value: constant(path) });
  include(run, program, scope);
  return module;
}
