// The shell's own commands, and the small programs that scripts pass their input through.
import { basename, dirname, resolve } from 'node:path';
import { byNames, cellOf, type Builtin, type Call } from '../context';
import { MEASURE } from '../control';
import type { Interpreter } from '../interpreter';
import { equals, inputOf } from '../operators';
import { noteMatch } from '../patterns';
import {
  exit,
  include,
  inlineProgram,
  noteLoad,
  print,
  programIn,
  readAnswer,
  readInput,
  runUnknown,
} from '../process';
import { HOLE, type Site } from '../summary';
import { transcriptIn } from '../transcript';
import {
  agreed,
  concat,
  constant,
  derived,
  each,
  exactText,
  isRawOutput,
  isTruthy,
  listOf,
  mapText,
  readOf,
  separated,
  textOf,
  UNKNOWN,
  type Atom,
  type Value,
} from '../value';
import { jq } from './jq-command';
import { pathOf, runProgram, scriptOf, siteOf } from './programs';
import { statusOf, SUCCESS, SUCCESS_OR_FAILURE } from './status';

const JSON_KEY = /"(\w+)\\?"(\\s|\[\[:space:\]\]| )?[*?]?:/;
/** What a standard program's path has beside its name. */
const INSTALLED = /^\/(usr\/)?(local\/)?bin\/|^.*\/(?=jq(\.exe)?$)|\.exe$/g;
/** Files that only set up the tools of a language. */
const SETS_UP = /\/(activate|nvm\.sh|\.cargo\/env|asdf\.sh|sdkman-init\.sh)\b/;
const KEEPS_LINES = /^(sort|uniq|(head|tail)(?! -(n ?)?1\b| -c)|e?grep(?!.* -(\w*[com]|-count)))\b/;
const QUOTED = /"(\\[^]|[^"\\])*"|'[^']*'/g;
const PRINTF_PART = /(%[-\d.]*[a-z%])/;

const isWholeInput = (atom: Atom): boolean => atom.kind === 'input' && atom.path.length === 0;
const textsOf = ({ args }: Call): string[] => args.map((arg) => exactText(arg) ?? HOLE);

/** The operands, without the values of options such as `-n 5` and `-d :`. */
function operandsOf({ args }: Call, valued?: RegExp): Value[] {
  const texts = args.map((arg) => exactText(arg) ?? HOLE);
  return args.filter(
    (_, index) => !/^-./.test(texts[index] ?? '') && !valued?.test(texts[index - 1] ?? HOLE),
  );
}

const prints =
  (output: Builtin): Builtin =>
  (run, call) => {
    print(run, 'stdout', output(run, call), call.at);
    return SUCCESS;
  };

/** A program that reads standard input where it has no more than `own` operands, and prints something of it. */
const filter =
  (own: number, valued?: RegExp): Builtin =>
  (run, call) => {
    const input = operandsOf(call, valued).length > own || call.isOpen ? UNKNOWN : inputOf(run);
    if (input.some(isWholeInput)) noteSearch(run, call);
    for (const atom of input) run.ask(readOf(atom));
    if (/^e?grep /.test(call.at.code.text))
      noteMatch(run, 'search', input, operandsOf(call)[0] ?? [], call.at);
    run.release([input], call.at);
    const texts = textsOf(call);
    if (texts.some((text) => /^-i/.test(text)) && call.at.code.text.startsWith('sed')) run.record.effects++;
    if (!texts.some((text) => /^(-[a-zA-Z]*q|--quiet)/.test(text)))
      print(run, 'stdout', transcriptIn(...call.args) ?? filtered(input, call), call.at);
    const cutsInput = /^(head|tail)( -\w+| \+?\d+)*$/.test(call.at.code.text);
    return cutsInput ? SUCCESS : SUCCESS_OR_FAILURE;
  };

function filtered(input: Value, { at }: Call): Value {
  const keepsLines = KEEPS_LINES.test(at.code.text) && input.some(isRawOutput);
  return keepsLines ? derived(input).map((atom) => ({ ...atom, isRawOutput: true })) : derived(input);
}

/** A text whose line breaks have been taken out. */
const inOneLine = (value: Value): Value =>
  value.map((atom) =>
    atom.kind === 'literal' && typeof atom.value === 'string'
      ? { ...atom, value: atom.value.replaceAll('\n', ' '), isRawOutput: false }
      : isRawOutput(atom)
        ? { ...atom, isRawOutput: false }
        : atom,
  );

function noteSearch(run: Interpreter, call: Call): void {
  const [pattern = UNKNOWN] = operandsOf(call);
  const key = JSON_KEY.exec(exactText(pattern) ?? '')?.[1];
  if (key) run.record.searches.push({ key, at: siteOf(pattern) ?? call.at });
}

/** A filter that leaves JSON as it is, if it has these options. */
const keepsJson =
  (options: RegExp, otherwise: Builtin): Builtin =>
  (run, call) =>
    options.test(textsOf(call).join(' '))
      ? prints(() => inOneLine(readInput(run, call.at)))(run, call)
      : otherwise(run, call);

/** Looks for a program. A hook is taken to have its own interpreter and `jq`. */
function lookUp(run: Interpreter, call: Call): Value {
  const [name = UNKNOWN] = operandsOf(call);
  print(run, 'stdout', name, call.at);
  run.ask('$PATH');
  return /^(jq|node|python3?)$/.test(exactText(name) ?? '') ? SUCCESS : SUCCESS_OR_FAILURE;
}

const COMMANDS = byNames<Builtin>({
  'true : wait umask ulimit shopt sleep': () => SUCCESS,
  false: () => statusOf(false),
  'test [': (run, { args, at }) =>
    statusOf(agreed(test(run, exactText(args.at(-1)) === ']' ? args.slice(0, -1) : args, at).map(isTruthy))),
  exit: (run, { args: [code = run.status.value] }) => exit(run, code),
  echo: prints((_, call) => {
    const args = call.args.slice(/^-[neE]+$/.test(exactText(call.args[0]) ?? '') ? 1 : 0);
    // The shell splits what is not in quotes into words.
    const isSplit = call.at.code.text.replace(QUOTED, '').includes('$');
    return joinWords({ ...call, args: isSplit ? args.map(inOneLine) : args }, '\n');
  }),
  printf(run, call) {
    const [option, name] = textsOf(call);
    if (option === '-v') run.assign(name ?? '', UNKNOWN, false);
    else
      print(run, 'stdout', formatted({ ...call, args: call.args.slice(option === '--' ? 1 : 0) }), call.at);
    return SUCCESS;
  },
  cat(run, call) {
    const isInput = textsOf(call).every((text) => text === '-' || text === '/dev/stdin');
    print(
      run,
      'stdout',
      isInput ? readInput(run, call.at) : (transcriptIn(...call.args) ?? UNKNOWN),
      call.at,
    );
    return isInput ? SUCCESS : SUCCESS_OR_FAILURE;
  },
  tee: prints((run, call) => {
    const input = readInput(run, call.at);
    if (textsOf(call).includes('/dev/stderr')) print(run, 'stderr', input, call.at);
    run.record.effects++;
    run.release([input], call.at);
    return input;
  }),
  'grep egrep rg sed awk': filter(1),
  'cut sort uniq': filter(0, /^-[bcdfkt]$/),
  wc: filter(0),
  tail: filter(0, /^-[cn]$/),
  tr: keepsJson(/^-d (\\[rn])+$/, filter(Infinity)),
  head: keepsJson(/^-c ?\d{4,}$/, filter(0, /^-[cn]$/)),
  'date uname whoami hostname id seq': prints(() => UNKNOWN),
  'ls stat expr'(run, { at }) {
    print(run, 'stdout', UNKNOWN, at);
    return SUCCESS_OR_FAILURE;
  },
  'which type hash': lookUp,
  jq,
  read(run, call) {
    const names = textsOf(call).filter((text) => /^[a-z_]\w*$/i.test(text));
    if (textsOf(call).some((text) => /^-\w*p$/.test(text))) readAnswer(run, call.at);
    const input = inputOf(run);
    const isWhole = names.length === 1 && input.every(isWholeInput);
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
  'command builtin': (run, call) =>
    (/^-[vV]$/.test(exactText(call.args[0]) ?? '') ? lookUp : runBuiltIn)(run, call),
});

export function runCommand(run: Interpreter, call: Call): Value {
  const [program = UNKNOWN, ...args] = call.args;
  const names = program.length > 1 ? [...new Set(program.map(textOf))] : [];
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
  const observed = run.observer?.command(call);
  if (observed) return observed;
  const known = COMMANDS.get((exactText(call.args[0]) ?? '').replace(INSTALLED, ''));
  if (!known) return runProgram(run, call, (inner) => runBuiltIn(run, inner));
  return known(run, { ...call, args: call.args.slice(1) });
}

export function joinWords({ args, at, isOpen }: Call, end = ''): Value {
  const parts = separated(args);
  const words = concat(isOpen && args.length > 1 ? [...parts, UNKNOWN] : parts, at);
  return words.map((atom) =>
    atom.kind === 'literal' && end ? { ...atom, value: textOf(atom) + end } : atom,
  );
}

function formatted({ args: [format = UNKNOWN, ...args], at }: Call): Value {
  return each(format, (atom) => {
    if (atom.kind !== 'literal') return [atom];
    const pieces = textOf(atom)
      .replace(/\\[\\n]/g, (escape) => (escape === '\\n' ? '\n' : '\\'))
      .split(PRINTF_PART);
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

export function test(run: Interpreter, args: readonly Value[], at: Site): Value {
  const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = args;
  const not = (value: Value): Value =>
    each(value, (atom) => (atom.kind === 'literal' ? constant(!atom.value) : [atom]));
  const operator = exactText(args.length === 3 ? second : first) ?? '';
  if (args.length === 3 && /^(==?|-eq)$/.test(operator)) return equals(run, first, third, at);
  if (args.length === 3 && /^(!=|-ne)$/.test(operator)) return not(equals(run, first, third, at));
  if (args.length > 1 && args.length < 5 && exactText(first) === '!')
    return not(test(run, args.slice(1), at));
  if (args.length === 2 && operator === '-z') return equals(run, second, constant(''), at);
  if (args.length === 2 && operator === '-n') return not(equals(run, second, constant(''), at));
  if (/^-[gl][et]$/.test(operator)) run.ask(MEASURE);
  if (operator === '-t' && exactText(second) === '0') return constant(false);
  if (operator === '=~') {
    noteMatch(run, 'search', first, third, at);
    run.release([first], at);
  }
  return derived(...args);
}

function evaluate(run: Interpreter, code: Value, { at }: Call): Value {
  const text = exactText(code);
  if (text === undefined) return runUnknown(run, at);
  return include(run, inlineProgram(run, text, siteOf(code) ?? at, run.languages.shell), run.context.scope);
}

function source(run: Interpreter, { args: [given = UNKNOWN], at }: Call): Value {
  const { disk } = run.setting;
  const path = scriptOf(run, given);
  if (SETS_UP.test(at.code.text) && (path === undefined || !disk.isFile(path) || path.endsWith('/activate')))
    return SUCCESS_OR_FAILURE;
  if (path === undefined) return runUnknown(run, at);
  // A relative name depends on the working folder, or on the PATH.
  if (given.some((atom) => resolve(textOf(atom)) === path))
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
