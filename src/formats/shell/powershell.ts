// Reads a PowerShell line for as long as its commands are only words. Of what follows, Tackle knows nothing.
import type { Excerpt } from './excerpt';
import { launchesOfWords } from './launch';
import type { Launch, ParsedCommand, Shell, Word } from './model';

const VARIABLE = /\$(?:\{(?:env:)?\w+\}|(?:env:)?\w+)/gi;
const GIT = /\$\(git rev-parse --show-(?:toplevel|cdup)\)/;
const EXPANSION = new RegExp(`(?:\\./)?${GIT.source}|${VARIABLE.source}`, 'gi');
const QUOTED = `'(?:[^']|'')*'|"(?:${GIT.source}|(?!\\$\\()[^"\`])*"`;
const BARE = `(?![#@=])(?:\\$\\{(?:env:)?\\w+\\}|[^\\s'"\`;&|<>(){},])+`;
const WORD = new RegExp(`${QUOTED}|${BARE}`, 'gi');
const COMMAND = new RegExp(
  `\\s*(&[ \\t]*)?((?:${WORD.source})(?:[ \\t]+(?:${WORD.source}))*)[ \\t]*(?:[;\\r\\n]|$)`,
  'dgiy',
);
/** Any other cmdlet may change the folder, make a file or end the line. */
const HARMLESS = /^(sleep|Start-Sleep|echo|Write-\w+)$/i;
const QUOTED_PROGRAM = /^["'].*\.(bat|cmd|exe|ps1|sh|py|[cm]?js)["']$/i;
const SCRIPT_RUNNER = { exitIfMissing: 1 };

export interface PowerShellLine extends ParsedCommand {
  /** A program in quotes with no `&` before it, which PowerShell takes for text. */
  readonly uncalled?: Excerpt;
  /** Variables of the environment that are written without `env:`, and so are empty. */
  readonly unprefixed: readonly Excerpt[];
}

/** Whether the host replaces a variable that is written like this, before PowerShell sees it. */
type FilledIn = (variable: string) => boolean;

export function readPowerShell(line: Excerpt, shell: Shell, filledIn: FilledIn): PowerShellLine {
  const valueOf = (expansion: string): string | undefined => expand(expansion, shell, filledIn);
  const launches: Launch[] = [];
  const unprefixed: Excerpt[] = [];
  const read = { launches, unprefixed, variables: [], syntax: {} };
  const where = { folder: shell.folder, drifts: true, isOnWindows: shell.isOnWindows };
  for (const { 0: whole, 1: callOperator, index, indices } of line.text.matchAll(COMMAND)) {
    const sources = partsOf(line.slice(...(indices?.[2] ?? [0, 0])), WORD);
    const [name, next] = sources;
    if (!name) break;
    if (!callOperator && /^["'$[]/.test(name.text)) {
      const isMeantToRun = QUOTED_PROGRAM.test(name.text) && !/^[-+]/.test(next?.text ?? '');
      return isMeantToRun ? { ...read, uncalled: name } : read;
    }
    const decidesExit = line.text.slice(index + whole.length).trim() === '';
    // A name may be a cmdlet or an alias, so it says nothing of what is installed.
    const own = launchesOfWords(
      sources.map((source) => wordOf(source, valueOf)),
      where,
      { decidesExit, captured: false, usesPath: false },
    ).map((each) => (/\.ps1$/i.test(each.program ?? '') ? { ...each, interpreter: SCRIPT_RUNNER } : each));
    launches.push(...own);
    unprefixed.push(
      ...sources
        .flatMap((source) => (source.text.startsWith("'") ? [] : partsOf(source, VARIABLE)))
        .filter(({ text }) => shell.variables[nameOf(text)] && !/env:/i.test(text) && !valueOf(text)),
    );
    if (!HARMLESS.test(name.text) && !own.some(({ script }) => script)) break;
  }
  return read;
}

function partsOf(source: Excerpt, pattern: RegExp): Excerpt[] {
  return Array.from(source.text.matchAll(pattern), ({ 0: text, index }) =>
    source.slice(index, index + text.length),
  );
}

function nameOf(variable: string): string {
  return variable.replace(/[${}]|env:/gi, '').toUpperCase();
}

function expand(expansion: string, shell: Shell, filledIn: FilledIn): string | undefined {
  if (expansion.endsWith('toplevel)')) return shell.repository?.();
  if (expansion.endsWith('cdup)')) return `${shell.repository?.() ?? shell.folder}/`;
  const name = nameOf(expansion);
  // PowerShell has a `$HOME` of its own. Windows has none in the environment.
  const isSet = /env:/i.test(expansion) ? name !== 'HOME' : name === 'HOME' || filledIn(expansion);
  return isSet ? shell.variables[name === 'USERPROFILE' ? 'HOME' : name] : undefined;
}

function wordOf(source: Excerpt, valueOf: (expansion: string) => string | undefined): Word {
  const { text } = source;
  const inner = /^["']/.test(text) ? text.slice(1, -1) : text;
  const isLiteral = text.startsWith("'");
  const expansions = isLiteral ? [] : (inner.match(EXPANSION) ?? []);
  // Whether `~`, `%NAME%` and wildcards are expanded depends on the version, the system and the program.
  if (/^~|[*%]/.test(inner) || !expansions.every((each) => valueOf(each))) return { source, variables: [] };
  const value = isLiteral
    ? inner.replaceAll("''", "'")
    : inner.replace(EXPANSION, (each) => valueOf(each) ?? '');
  // In code, as after `node -e`, a backslash is no separator.
  const isCode = /[(=]/.test(inner) && !/\.\w+$/.test(inner);
  return { source, variables: [], value: isCode ? value : value.replaceAll('\\', '/') };
}
