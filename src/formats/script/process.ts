// What a process has in any language: streams, variables, an exit code, and the files that it loads.
import { perContent } from '../../platform/disk';
import type { Span } from '../../platform/text';
import type { TextFile } from '../../platform/text-file';
import { Excerpt } from '../shell/excerpt';
import type { Code, Lowered } from './code';
import {
  cellOf,
  newScope,
  type Context,
  type Language,
  type Process,
  type Scope,
  type Unit,
} from './context';
import { TooLarge } from './flow';
import type { Interpreter } from './interpreter';
import { HOLE, type Load, type Site } from './summary';
import { parsedTranscript } from './transcript';
import {
  concat,
  constant,
  each,
  INPUT,
  inputAt,
  isExact,
  isRawOutput,
  listOf,
  preferInput,
  textOf,
  UNKNOWN,
  type Atom,
  type Cell,
  type Value,
} from './value';

const MAX_SCRIPT_LENGTH = 500_000;
const MAX_PRINTS = 4000;
/** What is left of the input once it has been read. */
export const DRAINED: Value = [{ kind: 'unknown', read: '' }];
/** A bundle is not worth reading. */
const MINIFIED = /^(#!.*\n)?.{2000}/;

export function print(
  run: Interpreter,
  stream: 'stdout' | 'stderr',
  value: Value,
  at: Site,
  program?: string,
): Value {
  const { flow, record, context } = run;
  const sink = context.output[stream];
  if (!flow.isLive) return UNKNOWN;
  if (typeof sink !== 'string') {
    if (!program || stream === 'stdout') flow.set(sink, concat([sink.value, value], at));
    return UNKNOWN;
  }
  if (sink === 'elsewhere' && program) return UNKNOWN;
  if (sink === 'elsewhere') run.release([value], at);
  if (record.prints.length > MAX_PRINTS) throw new TooLarge();
  const follows = sink === 'stdout' ? record.printsIn(flow.surelyPrinted)[0] : undefined;
  for (const atom of value) {
    const text = changedInput(run, atom) ?? textOf(atom);
    if (text.trim() === '') continue;
    const bit = 1n << BigInt(record.prints.length);
    const textAt = (atom.kind === 'literal' && atom.at) || at;
    record.prints.push({
      stream: sink,
      text,
      at,
      textAt,
      program,
      follows,
      hasRawOutput: isRawOutput(atom),
      isRecovery: context.isRecovery ?? false,
    });
    flow.printed |= bit;
    if (sink === 'stdout' && value.length === 1 && text.replaceAll(HOLE, '').trim() !== '')
      flow.surelyPrinted |= bit;
  }
  return UNKNOWN;
}

/** The input as an answer, once the script has changed the call or the prompt in it. */
function changedInput({ record }: Interpreter, atom: Atom): string | undefined {
  if (atom.kind !== 'input' || atom.path.length > 0) return undefined;
  const [key] = [...record.written].flatMap((path) => /^(tool_input(?=\.)|prompt$)/.exec(path)?.[0] ?? []);
  return key && `{"${key}":${HOLE}}`;
}

export function runUnseen(run: Interpreter, program: string, at: Site, output = UNKNOWN): void {
  run.record.effects++;
  printUnseen(run, program, at, output);
}

/** A program that is not followed may print anything. */
export function printUnseen(run: Interpreter, program: string, at: Site, output = UNKNOWN): void {
  print(run, 'stdout', output, at, program);
  print(run, 'stderr', UNKNOWN, at, program);
}

/** Code that cannot be read may do anything. */
export function runUnknown(run: Interpreter, at: Site): Value {
  run.record.unknowns.push({ kind: 'code', at });
  runUnseen(run, at.code.text, at);
  return UNKNOWN;
}

/** Reads all of standard input. */
export function readInput(run: Interpreter, at: Site): Value {
  const { stdin, isRecovery } = run.context;
  const { value } = stdin;
  if (value === DRAINED && !isRecovery) run.record.emptyReads.push(at);
  if (value.includes(INPUT[0] as Atom)) {
    run.record.readsInput = true;
    run.flow.set(stdin, DRAINED);
  }
  return value;
}

/** Reads an answer of the user's, who is not there. */
export function readAnswer(run: Interpreter, at: Site): void {
  const { value } = run.context.stdin;
  if (value === DRAINED || value.includes(INPUT[0] as Atom)) run.record.questions.push(at);
}

export function parseJson(run: Interpreter, text: Value, at: Site): Value {
  run.record.useAsText(text, at);
  return (
    parsedTranscript(run, text, at) ??
    each(preferInput(text), (atom) =>
      // A default for a part of a variable's JSON is none for the variable.
      atom.kind === 'input'
        ? [{ ...atom, isText: false }]
        : atom.kind === 'unknown' && !atom.read?.startsWith('$')
          ? [atom]
          : UNKNOWN,
    )
  );
}

export function variable(run: Interpreter, name: string, at: Site): Value {
  const inherited = run.context.process.environment.map((scope) => cellOf(scope, name)).find(Boolean)?.value;
  const { variables } = run.setting.shell;
  const given = Object.hasOwn(variables, name) ? variables[name] : undefined;
  if (inherited ?? given) return inherited ?? constant(given ?? '');
  const assumed = run.setting.assumed?.get(name);
  if (assumed) return assumedInput(run, assumed);
  run.record.variable(name, at);
  return [{ kind: 'unknown', read: `$${name}` }];
}

function assumedInput({ record }: Interpreter, path: readonly string[]): Value {
  record.readsInput = true;
  return inputAt(path);
}

export function exit(run: Interpreter, code: Value): Value {
  const { onExit, onThrow, catchesExit, isRecovery, isConditional } = run.context;
  if (!run.flow.isLive) return UNKNOWN;
  const status = exitCodes(code, isRecovery);
  for (const atom of status) run.record.exit(atom, run.flow.printed);
  run.mayHaveLeft ||= isConditional === true;
  run.flow.jump(catchesExit && onThrow ? onThrow : onExit, status);
  return status;
}

function exitCodes(value: Value, isRecovery?: boolean): Value {
  return each(value, (atom) => {
    if (atom.kind === 'unknown') return [atom];
    if (!isExact(atom) || Number.isNaN(Number(atom.value))) return UNKNOWN;
    return [{ ...atom, value: Number(atom.value), isRecovery: atom.isRecovery === true || isRecovery }];
  });
}

/** Runs `body` in a process of its own, of which only its use of the streams lasts. Gives its exit code. */
export function subshell(run: Interpreter, body: () => Value, changes: Partial<Context> = {}): Value {
  const { stdin = run.context.stdin, output = run.context.output } = changes;
  const keeps = [stdin, output.stdout, output.stderr].filter(
    (sink): sink is Cell => typeof sink !== 'string',
  );
  const { mayHaveLeft } = run;
  const status = run.flow.meet(
    [
      (onExit) =>
        run.within(
          {
            onReturn: undefined,
            onBreak: undefined,
            onThrow: undefined,
            catchesExit: false,
            onExit,
            ...changes,
            output: { ...output },
          },
          body,
        ),
    ],
    keeps,
  );
  run.mayHaveLeft = mayHaveLeft;
  return status;
}

/** What `body` prints. Its exit code becomes `$?`. */
export function capture(run: Interpreter, body: () => Value): Value {
  const stdout = { value: constant('') };
  run.flow.set(run.status, subshell(run, body, { output: { ...run.context.output, stdout } }));
  return stdout.value.map((atom) =>
    atom.kind === 'literal' && typeof atom.value === 'string'
      ? { ...atom, value: atom.value.trimEnd() }
      : atom,
  );
}

export interface Program {
  readonly unit: Unit;
  readonly lowered: Lowered;
}

const loweredByLanguage = perContent(() => new Map<Language, Lowered>());

export const isFollowable = ({ bytes, text }: TextFile): boolean =>
  bytes.length <= MAX_SCRIPT_LENGTH && !MINIFIED.test(text);

/** Its spans are those of the text with LF for line ends. */
export function loweredFile(source: TextFile, language: Language): Lowered {
  const cache = loweredByLanguage(source);
  const lowered = cache.get(language) ?? lower(language, withLineFeeds(source).text, source.path);
  cache.set(language, lowered);
  return lowered;
}

/** Nothing, for a file that is not there, too large, or minified. */
export function programIn(run: Interpreter, path: string, language: Language): Program | undefined {
  const source = run.setting.disk.readText(path);
  if (!source || !isFollowable(source)) return undefined;
  const code = withLineFeeds(source);
  const lowered = loweredFile(source, language);
  run.flow.spend(source.text.length / 100);
  if (lowered.code ?? lowered.error) run.record.followed.add(path);
  return { unit: { script: source, code, language, path, sites: new Map() }, lowered };
}

/** Code in a string, which `at` spells. */
export function inlineProgram(run: Interpreter, text: string, at: Site, language: Language): Program {
  const code = at.code.find(text) ?? at.code.unquoted(text);
  run.flow.spend(text.length);
  return { unit: { script: at.script, code, language, sites: new Map() }, lowered: lower(language, text) };
}

function lower(language: Language, text: string, path?: string): Lowered {
  try {
    return language.lower(text, path);
  } catch (error) {
    if (error instanceof RangeError) return {};
    throw error;
  }
}

const withLineFeeds = perContent(({ text }): Excerpt => {
  const removed = Array.from(text.matchAll(/\r\n/g), ({ index }, count) => index - count);
  if (removed.length === 0) return new Excerpt(text);
  const original = (offset: number): number => offset + removed.findLastIndex((at) => at < offset) + 1;
  const spanOf = ({ start, end }: { start: number; end: number }): { start: number; end: number } => ({
    start: original(start),
    end: original(end),
  });
  return new Excerpt(text.replaceAll('\r\n', '\n'), {
    spanOf,
    editOf: (edit) => ({ ...edit, ...spanOf(edit) }),
  });
});

/** Runs a program's code in the present process. */
export function include(run: Interpreter, { unit, lowered: { code, error } }: Program, scope: Scope): Value {
  if (code)
    return run.flow.meet([(onReturn) => run.within({ unit, scope, onReturn }, () => run.evaluate(code))]);
  if (error && !unit.code.text.includes(HOLE)) {
    const at = { script: unit.script, code: unit.code.slice(error.start, error.end) };
    run.record.syntaxErrors.push({
      language: unit.language.name,
      message: error.message,
      at,
      isCertain: run.isCertain,
    });
  }
  return runUnknown(run, unit);
}

export function newProcess(main: Unit, args: Value, environment: readonly Scope[] = []): Process {
  const folder = main.path === undefined ? constant('.') : constant(`${main.path}/..`);
  const [exitCode, exitsOnError] = [{ value: constant(0) }, { value: constant(false) }];
  return {
    main,
    args,
    environment,
    modules: new Map(),
    searchPath: listOf([folder]),
    pending: [],
    exitCode,
    exitsOnError,
  };
}

/** Starts a program, and gives its exit code. */
export function start(run: Interpreter, program: Program, args: readonly Value[], isOpen = false): Value {
  const { unit, lowered } = program;
  const { name } = unit.language;
  const before = {
    shell: [],
    python: [UNKNOWN],
    javascript: unit.path ? [UNKNOWN, constant(unit.path)] : [UNKNOWN],
  }[name];
  const environment = [run.context.scope, ...run.context.process.environment];
  const assumed = args.length > 0 ? [] : [...(run.setting.assumed ?? [])].filter(([key]) => /^\d/.test(key));
  const given = [...args, ...assumed.map(([, path]) => assumedInput(run, path))];
  const process = newProcess(unit, listOf([...before, ...given], isOpen), environment);
  if (run.isCertain) run.record.languages.add(name);
  const scope = newScope();
  const body = (): Value => {
    const [{ calls }, { effects }] = [run, run.record];
    const status = include(run, program, scope);
    runPending(run);
    const idle =
      run.calls === calls &&
      run.record.effects === effects &&
      unit.path !== undefined &&
      lowered.code &&
      firstFunction(lowered.code);
    if (idle)
      run.record.idleScripts.push({ script: unit.script, code: unit.code.slice(idle.start, idle.end) });
    return exitCodes(name === 'shell' || !lowered.code ? status : process.exitCode.value);
  };
  if (name === 'shell') scope.cells.set('@', { value: process.args });
  return subshell(run, body, { process, isTested: false });
}

export function runPending(run: Interpreter, from = 0): void {
  const { pending } = run.context.process;
  while (pending.length > from) pending.splice(from, 1)[0]?.();
}

function firstFunction(code: Code): Span | undefined {
  if (code.kind === 'section') {
    const inner = firstFunction(code.body);
    return inner && { start: code.start + inner.start, end: code.start + inner.end };
  }
  if (code.kind === 'block') return code.body.map(firstFunction).find(Boolean);
  if (code.kind === 'store' && code.value.kind === 'assign') return firstFunction(code.value);
  return (code.kind === 'assign' || code.kind === 'store') && code.value.kind === 'function'
    ? code
    : undefined;
}

export function noteLoad(
  run: Interpreter,
  load: Pick<Load, 'name' | 'at' | 'path' | 'isFound'> & Partial<Load>,
): void {
  run.record.loads.push({
    language: run.context.unit.language.name,
    isCertain: run.isCertain,
    isFatal: true,
    ...load,
  });
}
