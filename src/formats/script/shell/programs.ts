// The programs that a shell starts: scripts and inline code, which are followed, and all others.
import { basename, extname, isAbsolute, join, resolve } from 'node:path';
import { onDrive } from '../../shell/launch';
import type { Word } from '../../shell/model';
import { interpretedBy, shebangOf, wrappedBy } from '../../shell/programs';
import { noteCheck } from '../checks';
import type { Call } from '../context';
import type { Interpreter } from '../interpreter';
import {
  DRAINED,
  inlineProgram,
  noteLoad,
  print,
  printUnseen,
  programIn,
  runUnknown,
  runUnseen,
  start,
} from '../process';
import { HOLE, type ScriptLanguage, type Site } from '../summary';
import { agreed, constant, exactText, RAW_OUTPUT, textOf, UNKNOWN, type Value } from '../value';
import { SUCCESS, SUCCESS_OR_FAILURE } from './status';

const LANGUAGES: readonly [ScriptLanguage, RegExp][] = [
  ['shell', /^(\.|ba|da|z)?sh$/],
  ['python', /^(\.?py|python[\d.]*|uv)$/],
  ['javascript', /^(\.[cm]?[jt]s|node(js)?|bun|deno|tsx|ts-node)$/],
];

/** A package's program, which is known by its name. */
const INSTALLED = /(^|\/)(node_modules\/\.bin|\.?venv\/bin|vendor\/bin)\//;
const INSTALLED_NAME = /\/\.?bin\/([\w.-]+)$/;
/** A command that starts with a variable such as `$PYTHON_BIN`. */
const NAMES_INTERPRETER = /^"?\$\{?_?(py|node)(thon3?)?(_(bin|cmd|exe|path))?\}?"? /i;
/** These neither read the input nor print, unless they fail. */
const SILENT = /^(mkdir|touch|rm|rmdir|cp|mv|ln|chmod|kill)$/;
const IGNORES_INPUT =
  /^(git|gh|npm|pnpm|yarn|make|cargo|go|tsc|prettier|eslint|ruff|biome|black|find|mktemp|osascript|notify-send|afplay|say)$/;

/** These change nothing. */
const ONLY_LOOKS =
  /^(git (-C \S+ )?(status|diff|log|show|rev-parse|rev-list|ls-files|branch --show-current)\b|find (?!.*-(delete|exec))|(du|df|ps|pgrep|diff|cmp|file|bc)\b)/;

/** These print a line for each file or commit. */
const LISTS = /^git (status|diff|log)\b(?!.* (-1|-n ?1|--max-count=1|--shortstat|--quiet)\b)/;

const languageOf = (name: string): ScriptLanguage | undefined =>
  LANGUAGES.find(([, names]) => names.test(name))?.[0];

export function siteOf(value: Value): Site | undefined {
  return value[0]?.kind === 'literal' ? value[0].at : undefined;
}

export function pathOf(run: Interpreter, value: Value | undefined): string | undefined {
  const [path, folder] = [exactText(value), exactText(run.folder.value)];
  if (!path) return undefined;
  if (run.setting.shell.isOnWindows && path.startsWith('/')) return onDrive(path);
  return isAbsolute(path) ? resolve(path) : folder && resolve(folder, path);
}

/** Where a script's folder is not known, it is taken to be the project, if that has such a file. */
export function scriptOf(run: Interpreter, value: Value = UNKNOWN): string | undefined {
  const { disk, shell, assumed } = run.setting;
  const path = pathOf(run, value);
  if (path !== undefined && (!assumed || disk.isFile(path))) return path;
  const places = value.map(textOf).flatMap((text) => {
    const ending = /\/\.?\w+\/[\w./-]+$/.exec(text.slice(text.lastIndexOf(HOLE) + 1))?.[0] ?? '';
    const own = path === undefined ? ending : ending.slice(ending.indexOf('/.'));
    return text.includes(HOLE) || path !== undefined ? join(shell.folder, own) : text;
  });
  return places.find((place) => isAbsolute(place) && disk.isFile(place)) ?? path;
}

export function runProgram(run: Interpreter, call: Call, runWrapped: (call: Call) => Value): Value {
  const [program = UNKNOWN, ...args] = call.args;
  const written = exactText(program);
  run.lastProgram = call.at;
  const held = written ?? NAMES_INTERPRETER.exec(call.at.code.text)?.[1]?.toLowerCase();
  if (held === undefined)
    return (
      runScript(run, call, call.args) ??
      unknownProgram(run, call, INSTALLED_NAME.exec(agreed(program.map(textOf)) ?? '')?.[1] ?? HOLE)
    );
  if (written === undefined)
    return runWrapped({ ...call, args: [constant(held === 'node' ? held : 'python'), ...args] });
  // An unquoted variable may hold a program with its options.
  if (/^[\w.-]+ /.test(written))
    return runWrapped({ ...call, args: [...written.split(/ +/).map((word) => constant(word)), ...args] });
  const name = basename(written).replace(/\.exe$/, '');
  const words = args.map((arg): Word => ({
    source: call.at.code,
    value: agreed(arg.map(textOf)) ?? HOLE,
    variables: [],
  }));
  const from = (word: Word | undefined): Value[] => (word ? args.slice(words.indexOf(word)) : []);
  const wrapped = from(wrappedBy(name, words)?.words[0]);
  if (wrapped.length > 0) {
    for (const word of words.slice(0, -wrapped.length))
      run.record.written.add(`$${word.value?.split('=')[0] ?? ''}`);
    const isScript = name === 'uv' && exactText(wrapped[0])?.endsWith('.py');
    return runWrapped({ ...call, args: isScript ? [constant('python'), ...wrapped] : wrapped });
  }
  const interpreted = interpretedBy(name, words);
  if (!interpreted)
    return (
      (written.includes('/') && !INSTALLED.test(written) && runScript(run, call, call.args)) ||
      unknownProgram(run, call, name)
    );
  // Code that is loaded first may teach Node another language.
  const language = name === 'node' && !interpreted.interpreter.language ? undefined : languageOf(name);
  const fromStdin = words.length === 0 || words[0]?.value === '-';
  const [code = fromStdin ? run.context.stdin.value : UNKNOWN, ...rest] = from(interpreted.inline);
  const text = agreed(code.map(textOf)) ?? HOLE;
  if (!language || text === HOLE)
    return (
      (language && runScript(run, call, from(interpreted.script), language)) ??
      unknownProgram(run, call, name)
    );
  const inline = inlineProgram(run, text, siteOf(code) ?? call.at, run.languages[language]);
  if (fromStdin)
    return run.within({ stdin: { value: DRAINED } }, () => start(run, inline, args.slice(1), call.isOpen));
  if (words.some(({ value }) => value === '-p' || value === '--print'))
    print(run, 'stdout', UNKNOWN, call.at);
  return start(run, inline, rest.slice(language === 'shell' ? 1 : 0), call.isOpen);
}

function runScript(
  run: Interpreter,
  call: Call,
  [file, ...args]: readonly Value[],
  given?: ScriptLanguage,
): Value | undefined {
  const path = scriptOf(run, file);
  if (path === undefined) return undefined;
  if (given && !run.setting.disk.isFile(path) && /\.\w+$/.test(path) && exactText(file)?.includes('/'))
    noteLoad(run, { name: path, path, at: call.at, isFound: false, isFatal: false, isStarted: true });
  const text = given ? '' : run.setting.disk.readText(path)?.text;
  const language = given ?? languageOf(basename(shebangOf(text ?? '')?.program ?? extname(path)));
  const program = language && programIn(run, path, run.languages[language]);
  return program && start(run, program, args, call.isOpen);
}

function unknownProgram(run: Interpreter, { args, at }: Call, name: string): Value {
  const line = [name, ...args.slice(1).map((arg) => exactText(arg) ?? HOLE)].join(' ');
  const repository = line === 'git rev-parse --show-toplevel' ? run.setting.shell.repository?.() : undefined;
  if (repository !== undefined) {
    print(run, 'stdout', constant(repository), at);
    return SUCCESS;
  }
  if (SILENT.test(name)) {
    run.record.effects++;
    return SUCCESS_OR_FAILURE;
  }
  const check = noteCheck(run, line, at);
  run.release(
    check !== undefined || IGNORES_INPUT.test(name) ? args : [...args, run.context.stdin.value],
    at,
  );
  const output = (check ?? LISTS.test(line)) && !/json/i.test(line) ? RAW_OUTPUT : UNKNOWN;
  if (name === HOLE) runUnknown(run, at);
  else (ONLY_LOOKS.test(line) ? printUnseen : runUnseen)(run, name, at, output);
  return check ?? [...SUCCESS, { kind: 'unknown', program: name, at }];
}
