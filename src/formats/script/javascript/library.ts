import { dirname } from 'node:path';
import { commandLineOf, finished, noteCheck } from '../checks';
import { literal, member, named } from '../code';
import { byNames, cellOf, newScope, type Builtin, type Language } from '../context';
import { storeIn } from '../objects';
import { inputOf } from '../operators';
import { joinPaths, parentFolder, workingFolder } from '../paths';
import { compiled } from '../patterns';
import { exit, parseJson, print, readInput, runPending, runUnknown, runUnseen } from '../process';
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
  toJson,
  union,
  UNKNOWN,
  type FunctionAtom,
  type Value,
} from '../value';
import { lowerJavaScript } from './lower';
import { loadModule } from './modules';

const NOWHERE = { start: 0, end: 0 };
/** A promise's `resolve`, which adds what it is given to `results`. */
const RESOLVE: FunctionAtom['code'] = {
  kind: 'function',
  parameters: [{ name: 'value' }],
  body: {
    kind: 'call',
    ...NOWHERE,
    callee: member(NOWHERE, named(NOWHERE, 'results'), literal(NOWHERE, 'push')),
    args: [named(NOWHERE, 'value')],
  },
};

const builtin = (name: string): Value => [{ kind: 'builtin', name }];
const same: Builtin = (_, { args }) => args[0] ?? UNKNOWN;

const printsTo =
  (stream: 'stdout' | 'stderr'): Builtin =>
  (run, { args, at }) =>
    print(run, stream, concat(separated(args), at), at);

const writesTo =
  (stream: 'stdout' | 'stderr'): Builtin =>
  (run, { args: [text = UNKNOWN, ...rest], at }) => {
    print(run, stream, text, at);
    const done = rest.find((arg) => arg.some(({ kind }) => kind === 'function'));
    return done ? run.callWith(done, at) : UNKNOWN;
  };

const onFailure: Builtin = (run, { args, at }) => {
  for (const callback of args.filter((arg) => arg.some(({ kind }) => kind === 'function')))
    run.maybe(() => run.callWith(callback, at), { isRecovery: true });
  return UNKNOWN;
};

const FUNCTIONS = byNames<Builtin>({
  require: (run, call) => loadModule(run, call, false),
  import: (run, call) => loadModule(run, call, true),
  'module.createRequire': () => builtin('require'),
  default: (_, { args: [module = UNKNOWN] }) =>
    each(module, (atom) => (atom.kind === 'object' && atom.fields.get('default')?.value) || [atom]),
  'fs.readFileSync fs.readFile'(run, call) {
    const [file = UNKNOWN] = call.args;
    const isStdin =
      /^(0|\/dev\/stdin)$/.test(exactText(file) ?? '') ||
      (file[0]?.kind === 'builtin' && file[0].name.startsWith('process.stdin'));
    if (!isStdin) return (call.args.length < 3 && transcriptIn(file)) || run.callUnseen(call);
    const input = readInput(run, call.at);
    for (const callback of call.args.filter(([atom]) => atom?.kind === 'function'))
      run.callWith(callback, call.at, constant(null), input);
    return input;
  },
  'fs.readSync'(run, { at }) {
    run.release([inputOf(run)], at);
    return UNKNOWN;
  },
  'Bun.stdin.text stream/consumers.text': (run, { at }) => readInput(run, at),
  'Bun.readableStreamToText': (run, call) =>
    call.args[0]?.some((atom) => atom.kind === 'builtin' && atom.name === 'process.stdin')
      ? readInput(run, call.at)
      : run.callUnseen(call),
  'Bun.stdin.json stream/consumers.json': (run, { at }) => parseJson(run, readInput(run, at), at),
  'process.stdin.read': inputOf,
  'process.stdin.setEncoding process.stdin.resume readline.createInterface Bun.stdin.stream': () =>
    builtin('process.stdin'),
  'process.stdin.on process.stdin.once'(run, call) {
    const {
      args: [event, callback = UNKNOWN],
      at,
    } = call;
    const name = exactText(event) ?? '';
    if (/^(data|line|readable)$/.test(name)) run.callWith(callback, at, inputOf(run));
    else if (/^(end|close)$/.test(name)) run.context.process.pending.push(() => run.callWith(callback, at));
    else onFailure(run, call);
    return builtin('process.stdin');
  },
  'setTimeout process.on process.once': onFailure,
  'JSON.parse': (run, { args, at }) => parseJson(run, args[0] ?? UNKNOWN, at),
  RegExp: (_, { args }) => compiled(args[0] ?? UNKNOWN),
  'Object.keys': (run, call) =>
    call.args[0]?.some(({ kind }) => kind === 'input') ? run.callUnseen(call) : UNKNOWN,
  'JSON.stringify': (_, { args }) => toJson(args[0] ?? UNKNOWN),
  'console.log console.info console.debug': printsTo('stdout'),
  'console.error console.warn': printsTo('stderr'),
  'process.stdout.write': writesTo('stdout'),
  'process.stderr.write': writesTo('stderr'),
  'fs.writeSync fs.writeFileSync'(run, call) {
    const [file = UNKNOWN, text = UNKNOWN] = call.args;
    const name = file[0]?.kind === 'builtin' ? file[0].name : (exactText(file) ?? '');
    const stream = /^(1|\/dev\/stdout|process\.stdout\.fd)$/.test(name)
      ? 'stdout'
      : /^(2|\/dev\/stderr|process\.stderr\.fd)$/.test(name)
        ? 'stderr'
        : undefined;
    return stream ? print(run, stream, text, call.at) : run.callUnseen(call);
  },
  'process.exit Deno.exit': (run, { args: [code = run.context.process.exitCode.value] }) => exit(run, code),
  'child_process.execSync child_process.execFileSync child_process.spawnSync child_process.spawn'(run, call) {
    const isCaptured = !call.at.code.text.includes('inherit');
    if (!isCaptured) runUnseen(run, 'child_process', call.at);
    const status = noteCheck(run, commandLineOf(call.args), call.at, isCaptured);
    const result = run.callUnseen(call);
    return status && call.at.code.text.includes('spawnSync') ? finished(status, 'status', call.at) : result;
  },
  'eval Function': (run, { at }) => runUnknown(run, at),
  // A promise is kept as the value that it gives.
  Promise(run, { args: [executor = UNKNOWN], at }) {
    const [scope, results] = [newScope(), listOf([])];
    scope.cells.set('results', { value: results });
    const { length } = run.context.process.pending;
    run.callWith(executor, at, [{ kind: 'function', code: RESOLVE, scope, unit: run.context.unit }], UNKNOWN);
    runPending(run, length);
    return itemsOf(results);
  },
  then(run, call) {
    const [value = UNKNOWN, next = UNKNOWN, ...rest] = call.args;
    onFailure(run, { ...call, args: rest });
    return run.callWith(next, call.at, value);
  },
  catch: (run, call) =>
    union([call.args[0] ?? UNKNOWN, onFailure(run, { ...call, args: call.args.slice(1) })]),
  String: (_, { args }) => asText(args[0] ?? UNKNOWN),
  'Buffer.from Promise.resolve Object.freeze fs.realpathSync path.normalize': same,
  Set: (_, { args }) => args[0] ?? listOf([], true),
  'Promise.race Buffer.concat': (_, { args }) => itemsOf(args[0] ?? UNKNOWN),
  'Array.isArray Boolean': (_, { args }) => derived(...args),
  'Object.assign'(run, call) {
    const [target = UNKNOWN, ...sources] = call.args;
    for (const atom of sources.flat()) {
      if (atom.kind !== 'object') return run.callUnseen(call);
      for (const [key, { value }] of atom.fields) storeIn(run, target, constant(key), value);
    }
    return target;
  },
  'path.join': joinPaths(true),
  'path.resolve': joinPaths(),
  'path.dirname': parentFolder,
  'process.cwd': workingFolder,
  'url.fileURLToPath': (_, { args }) => mapText(args[0], (url) => url.replace(/^file:\/\//, '')),
});

export const javascript: Language = {
  name: 'javascript',
  lower: lowerJavaScript,
  functions: FUNCTIONS,
  effects:
    /^(fetch|Bun\.(spawn|write|\$)|(child_process|https?|net)\.|fs\.(promises\.)?(write|append|mkdir|rm|unlink|rename|copy|cp|createWrite))/,
  valueOf(run, name) {
    const { unit, process, scope } = run.context;
    const path = unit.path === undefined ? UNKNOWN : constant(unit.path);
    switch (name) {
      case 'process.argv':
        return process.args;
      case 'process.stdin.isTTY':
        return constant(false);
      case 'process.exitCode':
        return process.exitCode.value;
      case '__filename':
      case 'import.meta.filename':
        return path;
      case '__dirname':
      case 'import.meta.dirname':
      case 'import.meta.dir':
        return mapText(path, (file) => dirname(run.setting.disk.realPath(file)));
      case 'import.meta.url':
        return mapText(path, (file) => `file://${file}`);
      case 'import.meta.main':
        return constant(run.isInMain);
      case 'require.main':
        return run.isInMain ? cellOf(scope, 'module')?.value : constant(null);
      default:
        return undefined;
    }
  },
};
