import { dirname } from 'node:path';
import { commandLineOf, finished, noteCheck } from '../checks';
import { byNames, type Builtin, type Call, type Language } from '../context';
import type { Interpreter } from '../interpreter';
import { withDefault } from '../methods';
import { missingArgument } from '../objects';
import { inputOf } from '../operators';
import { joinPaths, parentFolder, workingFolder } from '../paths';
import { compiled, noteMatch } from '../patterns';
import { exit, parseJson, print, readAnswer, readInput, runUnknown, runUnseen, variable } from '../process';
import { HOLE } from '../summary';
import { transcriptIn } from '../transcript';
import {
  asText,
  concat,
  constant,
  derived,
  each,
  exactText,
  itemsOf,
  listOf,
  mapText,
  separated,
  textOf,
  toJson,
  UNKNOWN,
  type Value,
} from '../value';
import { lowerPython } from './lower';
import { importFrom, importModule } from './modules';

const nameOf = (value: Value | undefined): string | undefined =>
  value?.[0]?.kind === 'builtin' ? value[0].name : undefined;
const isStdin = (value: Value | undefined): boolean => nameOf(value)?.startsWith('sys.stdin') ?? false;
const same: Builtin = (_, { args }) => args[0] ?? UNKNOWN;

/** A function with a text and a pattern at these places among its arguments. */
const matching =
  (kind: 'match' | 'search' | 'prefix', text: number, pattern: number): Builtin =>
  (run, call) => {
    noteMatch(run, kind, call.args[text] ?? [], call.args[pattern] ?? [], call.at);
    return run.callUnseen(call);
  };

const FUNCTIONS = byNames<Builtin>({
  import: (run, { args, at }) => importModule(run, exactText(args[0]) ?? '', at),
  importFrom: (run, { args, at }) => importFrom(run, exactText(args[0]) ?? '', exactText(args[1]) ?? '', at),
  importAll(run, { args, at }) {
    const [module] = importModule(run, exactText(args[0]) ?? '', at);
    if (module?.kind !== 'object')
      return module?.kind === 'builtin' && module.isForeign ? runUnknown(run, at) : UNKNOWN;
    for (const [name, { value }] of module.fields) if (!name.startsWith('_')) run.assign(name, value, true);
    return UNKNOWN;
  },
  item: (_, { args: [items = UNKNOWN, index] }) =>
    each(items, (atom) =>
      atom.kind === 'list' && !atom.isOpen
        ? (atom.items[Number(exactText(index))] ?? UNKNOWN)
        : atom.kind === 'object'
          ? [atom, ...UNKNOWN]
          : derived([atom]),
    ),
  'sys.stdin.read sys.stdin.buffer.read': (run, { at }) => readInput(run, at),
  'sys.stdin.readline': inputOf,
  input(run, { args, at }) {
    if (args.length > 0) readAnswer(run, at);
    return inputOf(run);
  },
  'sys.stdin.isatty': () => constant(false),
  'sys.stdin.reconfigure sys.stdout.flush len isinstance type select.select': (_, { args }) =>
    derived(...args),
  'json.load': (run, { args, at }) =>
    parseJson(run, isStdin(args[0]) ? readInput(run, at) : derived(args[0] ?? []), at),
  'json.loads orjson.loads': (run, { args, at }) => parseJson(run, args[0] ?? UNKNOWN, at),
  open: (run, call) => transcriptIn(call.args[0] ?? []) ?? run.callUnseen(call),
  're.compile': (_, { args }) => compiled(args[0] ?? UNKNOWN),
  're.match re.fullmatch': matching('match', 1, 0),
  're.search': matching('search', 1, 0),
  'fnmatch.fnmatch': matching('prefix', 0, 1),
  'json.dumps': (_, { args }) => toJson(args[0] ?? UNKNOWN),
  'json.dump': (run, call) =>
    write(run, call, toJson(call.args[0] ?? UNKNOWN), call.args[1] ?? call.named.get('fp')),
  print(run, call) {
    return write(run, call, concat(separated(call.args), call.at), call.named.get('file'));
  },
  'sys.stdout.write sys.stdout.buffer.write': (run, { args, at }) =>
    print(run, 'stdout', args[0] ?? UNKNOWN, at),
  'sys.stderr.write sys.stderr.buffer.write': (run, { args, at }) =>
    print(run, 'stderr', args[0] ?? UNKNOWN, at),
  'logging.basicConfig logging.getLogger logging.warning logging.error traceback.print_exc warnings.warn': (
    run,
    { at },
  ) => print(run, 'stderr', UNKNOWN, at, 'logging'),
  'sys.exit exit quit os._exit SystemExit'(run, { args: [code = constant(0)], at }) {
    const isMessage = code.every((atom) => atom.kind === 'literal' && typeof atom.value === 'string');
    if (isMessage) print(run, 'stderr', code, at);
    return exit(run, isMessage ? constant(1, at) : code);
  },
  'os.getenv'(run, { args: [name, fallback], at }) {
    const text = exactText(name);
    return text === undefined
      ? UNKNOWN
      : withDefault(run, variable(run, text, (name?.[0]?.kind === 'literal' && name[0].at) || at), fallback);
  },
  'subprocess.run subprocess.call subprocess.check_call subprocess.Popen os.system'(run, call) {
    const isCaptured = call.named.has('capture_output') || call.named.has('stdout');
    if (!isCaptured) runUnseen(run, 'subprocess', call.at);
    const status = noteCheck(run, commandLineOf(call.args), call.at, isCaptured);
    const result = run.callUnseen(call);
    if (!status) return result;
    return /^[\w.]*call\(/.test(call.at.code.text) ? status : finished(status, 'returncode', call.at);
  },
  'subprocess.check_output'(run, call) {
    noteCheck(run, commandLineOf(call.args), call.at, true);
    return run.callUnseen(call);
  },
  'exec eval __import__ os.execv os.execvp': (run, { at }) => runUnknown(run, at),
  getattr: (run, call) =>
    call.args[0]?.some(({ kind }) => kind === 'object') ? runUnknown(run, call.at) : derived(...call.args),
  str: (_, { args }) => asText(args[0] ?? UNKNOWN),
  'asyncio.run os.path.abspath os.path.realpath os.path.normpath os.fspath frozenset tuple': same,
  'set list sorted': (_, { args }) =>
    args[0]?.every(({ kind }) => kind === 'list') ? args[0] : listOf([itemsOf(args[0] ?? UNKNOWN)], true),
  'argparse.ArgumentParser': () => [{ kind: 'builtin', name: 'argparse.parser' }],
  'argparse.parser.add_argument'(run, { args, named, at }) {
    const [given] = run.context.process.args;
    const isRequired = /^\w/.test(exactText(args[0]) ?? '') && !named.has('nargs') && !named.has('choices');
    if (isRequired && given?.kind === 'list' && !given.isOpen && given.items.length === 1)
      missingArgument(run, given, 1, at);
    return UNKNOWN;
  },
  'argparse.parser.parse_args': givenOptions,
  'typing.cast': (_, { args }) => args[1] ?? UNKNOWN,
  dict: (run, call) =>
    call.args.length > 0
      ? run.callUnseen(call)
      : [
          {
            kind: 'object',
            at: call.at,
            isOpen: false,
            fields: new Map([...call.named].map(([key, value]) => [key, { value }])),
          },
        ],
  '%': (_, { args: [format = UNKNOWN, ...values] }) =>
    each(format, (atom) =>
      atom.kind === 'literal' && typeof atom.value === 'string'
        ? [{ ...atom, value: textOf(atom).replace(/%(\(\w+\))?[\d.]*[a-z]/g, HOLE) }]
        : derived([atom], ...values),
    ),
  'pathlib.Path os.path.join': joinPaths(),
  '/': (run, call) =>
    call.args.flat().some((atom) => atom.kind === 'literal' && typeof atom.value === 'number')
      ? UNKNOWN
      : joinPaths()(run, call),
  'os.path.dirname .parent': parentFolder,
  '.parents': (_, { args }) =>
    listOf(
      [1, 2, 3, 4, 5].map((levels) =>
        mapText(args[0], (path) =>
          Array.from({ length: levels }).reduce<string>((folder) => dirname(folder), path),
        ),
      ),
    ),
  'os.getcwd pathlib.Path.cwd': workingFolder,
});

/** The flags on the command line. Any other option is unknown. */
function givenOptions(run: Interpreter, { at }: Call): Value {
  const [list] = run.context.process.args;
  const words = list?.kind === 'list' ? list.items.map(exactText) : [];
  const fields = words.flatMap((word, index) =>
    word?.startsWith('--') && (index === words.length - 1 || words[index + 1]?.startsWith('--'))
      ? [[word.slice(2).replaceAll('-', '_'), { value: constant(true) }] as const]
      : [],
  );
  return [{ kind: 'object', at, isOpen: false, fields: new Map(fields) }];
}

function write(run: Interpreter, { at }: Call, text: Value, file: Value | undefined): Value {
  const name = file ? nameOf(file) : 'sys.stdout';
  if (file?.length !== 1 && file) return runUnknown(run, at);
  if (name === 'sys.stdout' || name === 'sys.stderr')
    return print(run, name === 'sys.stdout' ? 'stdout' : 'stderr', text, at);
  run.record.effects++;
  run.release([text], at);
  return UNKNOWN;
}

export const python: Language = {
  name: 'python',
  lower: lowerPython,
  functions: FUNCTIONS,
  effects:
    /^(subprocess|shutil|urllib|requests|http|socket|sqlite3|logging|os\.(system|make|mkdir|remove|unlink|re[np]|write|chmod|kill))/,
  valueOf(run, name) {
    const { unit, process } = run.context;
    if (name === '__name__') return constant('__main__');
    if (name === '__file__') return unit.path === undefined ? UNKNOWN : constant(unit.path);
    if (name === 'typing.TYPE_CHECKING') return constant(false);
    return name === 'sys.argv' ? process.args : name === 'sys.path' ? process.searchPath : undefined;
  },
};
