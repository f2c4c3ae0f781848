// What well-known programs do with their arguments. At an option that is not listed, Tackle stops guessing.
import type { Interpreter, Word } from './model';

interface Options {
  /** Words that come before the operand and take no value. */
  readonly switches?: RegExp;
  readonly valued?: RegExp;
}

interface Runner extends Interpreter, Options {
  readonly name: RegExp;
  /** The option that takes code in place of a script. */
  readonly inline?: RegExp;
}

interface Wrapper extends Options {
  readonly name: RegExp;
  readonly subcommand?: string;
  /** Whether it finds programs in places of its own. */
  readonly ownPath?: boolean;
}

const SHELL_OPTIONS = {
  switches: /^([-+][eluvx]+|--(login|noprofile|norc))$/,
  valued: /^[-+][eux]*o$/,
  inline: /^-[eluvx]*c$/,
};

const RUNNERS: readonly Runner[] = [
  {
    name: /^node(js)?$/,
    language: 'node',
    exitIfMissing: 1,
    switches: /^--((no|trace|enable)-[\w-]+|experimental-(strip-types|sqlite)|[\w-]+=.*)$/,
    valued: /^(-r|--(require|import|loader|env-file))$/,
    inline: /^(-[ep]|--eval|--print)$/,
  },
  { name: /^(sh|dash|\.)$/, language: 'sh', exitIfMissing: 2, ...SHELL_OPTIONS },
  { name: /^(bash|source)$/, language: 'bash', exitIfMissing: 127, ...SHELL_OPTIONS },
  { name: /^zsh$/, exitIfMissing: 127, ...SHELL_OPTIONS },
  {
    name: /^(python[\d.]*|py)$/,
    exitIfMissing: 2,
    switches: /^-[3BEIOSsu]+$/,
    valued: /^-[WX]$/,
    inline: /^-c$/,
  },
  { name: /^perl$/, exitIfMissing: 2, switches: /^-[Tw]+$/ },
  { name: /^(ruby|php|tsx|ts-node)$/, exitIfMissing: 1 },
  { name: /^(bun|deno)$/, exitIfMissing: 1, switches: /^(run|-[Aq]|--(quiet|silent|bun|allow-.*))$/ },
  { name: /^(pwsh|powershell)$/, exitIfMissing: 64, switches: /^-(No\w+|File)$/i, valued: /^-Exec\w+$/i },
];

const WRAPPERS: readonly Wrapper[] = [
  { name: /^env$/, switches: /^(?!PATH=)\w+=/, valued: /^-u$/ },
  { name: /^(exec|command|nohup|setsid)$/ },
  { name: /^nice$/, valued: /^-n$/ },
  { name: /^timeout$/, switches: /^[\d.]+[smh]?$/, valued: /^-[ks]$/ },
  { name: /^(npx|bunx)$/, ownPath: true, switches: /^(-[qy]|--(yes|no|no-install|quiet))$/, valued: /^-p$/ },
  { name: /^pnpm$/, subcommand: 'exec', ownPath: true },
  { name: /^(poetry|pipenv)$/, subcommand: 'run', ownPath: true },
  {
    name: /^uv$/,
    subcommand: 'run',
    ownPath: true,
    switches: /^(-[qs]|--(quiet|script|frozen|locked|isolated|offline|no-[\w-]+))$/,
    valued: /^(-p|--(with|python))$/,
  },
];

/** Code that is loaded first may teach Node another language. */
const PRELOAD = /^(-r$|--(require|import|(experimental-)?loader|experimental-default-type|input-type))/;

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));

export const BUILTINS = words(
  '. : [ alias break builtin cd command continue declare disown echo eval exec exit export false getopts hash ' +
    'kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test ' +
    'trap true type typeset ulimit umask unset wait',
);

/** After one of these, a missing file or program may have been noticed, or made. */
export const CHECKS = words(
  'which type hash uname ls stat chmod cp mv ln install curl wget make cargo go tsc npm pnpm yarn pip pip3',
);

export const FILE_TEST = /^-[defLrsx]$/;

export const SOURCING = words('. source');

export const CONDITIONS = words('[ test grep rg');

export interface Interpreted {
  readonly interpreter: Interpreter;
  readonly script?: Word;
  readonly inline?: Word;
}

/** What `program` runs, if it is an interpreter. */
export function interpretedBy(program: string, args: readonly Word[]): Interpreted | undefined {
  const runner = RUNNERS.find(({ name }) => name.test(program));
  if (!runner) return undefined;
  const rest = afterOptions(runner, args);
  const preloads = args.slice(0, args.length - rest.length).some(({ value }) => PRELOAD.test(value ?? ''));
  const interpreter = {
    language: preloads ? undefined : runner.language,
    exitIfMissing: runner.exitIfMissing,
  };
  const operand = rest[0]?.value ?? '';
  if (runner.inline?.test(operand)) return { interpreter, inline: rest[1] };
  // A bare name may be a subcommand, a script of a package or something in the PATH.
  return {
    interpreter,
    script: /^(?!-|\w+:\/\/|npm:|jsr:).*(\/|\.\w+$)/.test(operand) ? rest[0] : undefined,
  };
}

/** The command that `program` goes on to start, if it is a wrapper. */
export function wrappedBy(
  program: string,
  args: readonly Word[],
): { words: readonly Word[]; ownPath: boolean } | undefined {
  const wrapper = WRAPPERS.find(({ name }) => name.test(program));
  if (!wrapper || (wrapper.subcommand && args[0]?.value !== wrapper.subcommand)) return undefined;
  const rest = afterOptions(wrapper, args.slice(wrapper.subcommand ? 1 : 0));
  return { words: /^-|=/.test(rest[0]?.value ?? '') ? [] : rest, ownPath: wrapper.ownPath ?? false };
}

/** The program that a script's `#!` line names, with its options. Nothing, without such a line. */
export function shebangOf(text: string): { program: string; options: readonly string[] } | undefined {
  const words = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/);
  if (!words) return undefined;
  const [program = '', ...options] = /(^|\/)env$/.test(words[0] ?? '')
    ? words.slice(words[1] === '-S' ? 2 : 1)
    : words;
  return { program, options };
}

function afterOptions({ switches, valued }: Options, args: readonly Word[]): readonly Word[] {
  let index = 0;
  for (let word = args[0]; word; word = args[index]) {
    const text = word.value ?? word.source.text;
    if (text === '--' || switches?.test(text)) index += 1;
    else if (valued?.test(text)) index += 2;
    else break;
  }
  return args.slice(index);
}
