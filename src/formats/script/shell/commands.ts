// The shell's own commands, and the small programs that scripts pass their input through.
import { basename, dirname, resolve } from 'node:path';
import { byNames, cellOf, type Builtin, type Call } from '../context';
import type { Interpreter } from '../interpreter';
import { equals, inputOf } from '../operators';
import { exit, include, inlineProgram, noteLoad, print, programIn, readInput, runUnknown } from '../process';
import { HOLE } from '../summary';
import {
  agreed,
  concat,
  constant,
  derived,
  each,
  exactText,
  isTruthy,
  listOf,
  mapText,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import { jq } from './jq-command';
import { pathOf, runProgram, siteOf } from './programs';
import { statusOf, SUCCESS, SUCCESS_OR_FAILURE } from './status';

const PRINTF_PART = /(%[-\d.]*[a-z%])/;

const textsOf = ({ args }: Call): string[] => args.map((arg) => exactText(arg) ?? HOLE);
const operandsOf = ({ args }: Call): Value[] => args.filter((arg) => !/^-./.test(exactText(arg) ?? ''));

const prints =
  (output: Builtin): Builtin =>
  (run, call) => {
    print(run, 'stdout', output(run, call), call.at);
    return SUCCESS;
  };

/** A program that reads standard input where it has no more than `own` operands, and prints something of it. */
const filter =
  (own: number): Builtin =>
  (run, call) => {
    const input = operandsOf(call).length > own || call.isOpen ? UNKNOWN : inputOf(run);
    run.release([input], call.at);
    run.record.hasEffects ||=
      textsOf(call).some((text) => /^-i/.test(text)) && call.at.code.text.startsWith('sed');
    if (!textsOf(call).some((text) => /^(-[a-zA-Z]*q|--quiet)/.test(text)))
      print(run, 'stdout', derived(input), call.at);
    return SUCCESS_OR_FAILURE;
  };

const COMMANDS = byNames<Builtin>({
  'true : wait umask ulimit shopt sleep': () => SUCCESS,
  false: () => statusOf(false),
  'test [': (run, { args }) =>
    statusOf(agreed(test(run, exactText(args.at(-1)) === ']' ? args.slice(0, -1) : args).map(isTruthy))),
  exit: (run, { args: [code = run.status.value] }) => exit(run, code),
  echo: prints((_, call) =>
    joinWords(
      { ...call, args: call.args.slice(/^-[neE]+$/.test(exactText(call.args[0]) ?? '') ? 1 : 0) },
      '\n',
    ),
  ),
  printf(run, call) {
    const [option, name] = textsOf(call);
    if (option === '-v') run.assign(name ?? '', UNKNOWN, false);
    else
      print(run, 'stdout', formatted({ ...call, args: call.args.slice(option === '--' ? 1 : 0) }), call.at);
    return SUCCESS;
  },
  cat(run, call) {
    const isInput = textsOf(call).every((text) => text === '-' || text === '/dev/stdin');
    print(run, 'stdout', isInput ? readInput(run, call.at) : UNKNOWN, call.at);
    return isInput ? SUCCESS : SUCCESS_OR_FAILURE;
  },
  tee: prints((run, call) => {
    const input = readInput(run, call.at);
    if (textsOf(call).includes('/dev/stderr')) print(run, 'stderr', input, call.at);
    run.record.hasEffects = true;
    run.release([input], call.at);
    return input;
  }),
  'grep egrep rg sed awk': filter(1),
  'cut tr head tail sort uniq wc': filter(Infinity),
  'date which type hash ls stat uname whoami hostname id seq expr': prints(() => UNKNOWN),
  jq,
  read(run, call) {
    const names = textsOf(call).filter((text) => /^[a-z_]\w*$/i.test(text));
    const input = inputOf(run);
    const isWhole =
      names.length === 1 && input.every((atom) => atom.kind === 'input' && atom.path.length === 0);
    if (!isWhole) run.release([input], call.at);
    for (const name of names) run.assign(name, isWhole ? input : derived(input), false);
    return SUCCESS_OR_FAILURE;
  },
  'unset mapfile readarray getopts'(run, call) {
    for (const name of textsOf(call)) if (/^\w+$/.test(name)) run.assign(name, UNKNOWN, false);
    return SUCCESS_OR_FAILURE;
  },
  set(run, call) {
    const options = textsOf(call).join(' ');
    const sign = /(?:^| )([-+])(?:[a-z]*e|o errexit)/.exec(options)?.[1];
    if (sign) run.flow.set(run.context.process.exitsOnError, constant(sign === '-'));
    if (/^(--|[^-+])/.test(options)) run.assign('@', listOf([], true), false);
    return SUCCESS;
  },
  shift(run, { args }) {
    const by = args[0] ? Number(exactText(args[0])) : 1;
    const all = cellOf(run.context.scope, '@')?.value ?? UNKNOWN;
    run.assign(
      '@',
      each(all, (atom) =>
        atom.kind === 'list' && !atom.isOpen && by >= 0 ? listOf(atom.items.slice(by)) : UNKNOWN,
      ),
      false,
    );
    return SUCCESS;
  },
  'cd pushd'(run, call) {
    const path = pathOf(run, operandsOf(call)[0]);
    run.flow.set(run.folder, path === undefined ? UNKNOWN : constant(path));
    return path !== undefined && run.setting.disk.isFolder(path) ? SUCCESS : SUCCESS_OR_FAILURE;
  },
  popd(run) {
    run.flow.set(run.folder, UNKNOWN);
    return SUCCESS;
  },
  pwd: prints((run) => run.folder.value),
  dirname: prints((_, call) => mapText(operandsOf(call)[0], dirname)),
  basename: prints((_, call) => (call.args.length === 1 ? mapText(call.args[0], basename) : UNKNOWN)),
  'realpath readlink': prints((run, call) => {
    const path = pathOf(run, operandsOf(call)[0]);
    return path === undefined ? UNKNOWN : constant(run.setting.disk.realPath(path));
  }),
  'source .': source,
  eval: (run, call) => evaluate(run, joinWords(call), call),
  trap(run, call) {
    if (exactText(call.args[0]) !== '-')
      run.maybe(() => evaluate(run, call.args[0] ?? UNKNOWN, call), { isRecovery: true });
    return SUCCESS;
  },
  exec: (run, call) => (call.args.length > 0 ? exit(run, runCommand(run, call)) : SUCCESS),
  'command builtin'(run, call) {
    if (!/^-[vV]$/.test(exactText(call.args[0]) ?? '')) return runBuiltIn(run, call);
    print(run, 'stdout', call.args[1] ?? UNKNOWN, call.at);
    return SUCCESS_OR_FAILURE;
  },
});

export function runCommand(run: Interpreter, call: Call): Value {
  const [program = UNKNOWN, ...args] = call.args;
  const names = [...new Set(program.map(textOf))];
  if (names.length > 1 && names.length < 5)
    return run.either(
      ...names.map((name) => () => runCommand(run, { ...call, args: [constant(name), ...args] })),
    );
  const name = exactText(program) ?? '';
  if (!/^(set|source|\.)$/.test(name)) run.calls++;
  const own = cellOf(run.context.scope, `${name}()`)?.value.filter(({ kind }) => kind === 'function');
  return own?.length ? run.call(own, { ...call, args }) : runBuiltIn(run, call);
}

function runBuiltIn(run: Interpreter, call: Call): Value {
  const known = COMMANDS.get((exactText(call.args[0]) ?? '').replace(/^\/(usr\/)?(local\/)?bin\//, ''));
  if (!known) return runProgram(run, call, (inner) => runBuiltIn(run, inner));
  const status = known(run, { ...call, args: call.args.slice(1) });
  return /^(which|type|hash|ls|stat|expr)$/.test(exactText(call.args[0]) ?? '') ? SUCCESS_OR_FAILURE : status;
}

export function joinWords({ args, at, isOpen }: Call, end = ''): Value {
  const parts = args.flatMap((arg, index) => (index > 0 ? [constant(' '), arg] : [arg]));
  const words = concat(isOpen && args.length > 1 ? [...parts, UNKNOWN] : parts, at);
  return words.map((atom) =>
    atom.kind === 'literal' && end ? { ...atom, value: textOf(atom) + end } : atom,
  );
}

function formatted({ args: [format = UNKNOWN, ...args], at }: Call): Value {
  return each(format, (atom) => {
    if (atom.kind !== 'literal') return [atom];
    const pieces = textOf(atom).replaceAll('\\n', '\n').split(PRINTF_PART);
    const left = [...args];
    const parts = pieces.map((piece, index) =>
      index % 2 === 0
        ? constant(piece, atom.at)
        : piece === '%%'
          ? constant('%')
          : (left.shift() ?? constant('')),
    );
    return concat([...parts, ...left], at);
  });
}

export function test(run: Interpreter, args: readonly Value[]): Value {
  const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = args;
  const not = (value: Value): Value =>
    each(value, (atom) => (atom.kind === 'literal' ? constant(!atom.value) : [atom]));
  const operator = exactText(args.length === 3 ? second : first) ?? '';
  if (args.length === 3 && /^(==?|-eq)$/.test(operator)) return equals(run, first, third);
  if (args.length === 3 && /^(!=|-ne)$/.test(operator)) return not(equals(run, first, third));
  if (args.length > 1 && args.length < 5 && exactText(first) === '!') return not(test(run, args.slice(1)));
  if (args.length === 2 && operator === '-z') return equals(run, second, constant(''));
  if (args.length === 2 && operator === '-n') return not(equals(run, second, constant('')));
  if (operator === '=~') run.release([first], run.context.unit);
  return derived(...args);
}

function evaluate(run: Interpreter, code: Value, { at }: Call): Value {
  const text = exactText(code);
  if (text === undefined) return runUnknown(run, at);
  return include(run, inlineProgram(run, text, siteOf(code) ?? at, run.languages.shell), run.context.scope);
}

function source(run: Interpreter, { args: [file = UNKNOWN], at }: Call): Value {
  const name = exactText(file);
  const path = pathOf(run, file);
  if (name === undefined || path === undefined) return runUnknown(run, at);
  const { disk } = run.setting;
  // A relative name depends on the working folder, or on the PATH.
  if (resolve(name) === path)
    noteLoad(run, {
      name: path,
      path,
      at,
      isFound: disk.isFile(path),
      isFatal: exactText(run.context.process.exitsOnError.value) === 'true',
    });
  const program = programIn(run, path, run.languages.shell);
  if (!program) return runUnknown(run, at);
  const { modules } = run.context.process;
  if (modules.has(path)) return SUCCESS;
  modules.set(path, SUCCESS);
  const status = include(run, program, run.context.scope);
  modules.delete(path);
  return status;
}
