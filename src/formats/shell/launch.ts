import { basename, isAbsolute, resolve } from 'node:path';
import { withUpperCaseDrive } from '../../platform/paths';
import type { LaunchConditions, Launch, NamedFile, Word } from './model';
import { interpretedBy, wrappedBy } from './programs';

/** Where a command runs. `folder` is unset after a `cd` to who knows where. */
export interface WorkingFolder {
  readonly folder?: string;
  readonly drifts: boolean;
  readonly isOnWindows?: boolean;
}

const MAX_WRAPPERS = 10;

/** Where installers put programs, as against the user's own scripts. */
const INSTALLED =
  /^\/(usr|s?bin|opt|nix|snap|Applications)\/|(node_modules\/\.|(venv|\.local|\.cargo)\/)bin\//;

/** What one simple command starts: its program, and the program that this one is told to start. */
export function launchesOfWords(
  [name, ...args]: readonly Word[],
  where: WorkingFolder,
  conditions: LaunchConditions,
  wrappersLeft = MAX_WRAPPERS,
): Launch[] {
  if (!name || wrappersLeft === 0) return [];
  const program = name.value;
  const shortName = basename(program ?? '').replace(/\.(exe|cmd)$/i, '');
  const wrapped = wrappedBy(shortName, args);
  const [first, ...others] = wrapped?.words ?? [];
  // `uv run` hands a Python file to Python, so the file needs no run bit.
  const handsOver = shortName === 'uv' && first?.value?.endsWith('.py');
  const interpreted = handsOver ? interpretedBy('python', [first as Word]) : interpretedBy(shortName, args);
  const isTool = (wrapped ?? interpreted) !== undefined || INSTALLED.test(program ?? '');
  const files = [
    program?.includes('/') ? namedFile(isTool ? 'program' : 'script', name, where) : undefined,
    interpreted?.script && namedFile('script', interpreted.script, where),
    program === 'cd' && args[0] ? namedFile('folder', args[0], where) : undefined,
  ].filter((file) => file !== undefined);
  const script = files.find(({ role }) => role === 'script');
  const launch: Launch = {
    ...conditions,
    program,
    name,
    args,
    files,
    script: script?.path,
    scriptSpan: script?.word.source.span,
    interpreter: interpreted?.interpreter,
    inline: interpreted?.inline,
  };
  // To `npx`, a name with a slash may be a package.
  if (!first || handsOver || (wrapped?.ownPath && /^[^./].*\//.test(first.value ?? ''))) return [launch];
  const inner = { ...conditions, usesPath: conditions.usesPath && !wrapped?.ownPath };
  return [launch, ...launchesOfWords([first, ...others], where, inner, wrappersLeft - 1)];
}

function namedFile(role: NamedFile['role'], word: Word, where: WorkingFolder): NamedFile | undefined {
  if (!word.value || word.value.startsWith('-')) return undefined;
  const { value, source } = word;
  if (where.isOnWindows && (/^(\/[a-z]\/|[a-z]:)/i.test(value) || /^["']?\//.test(source.text))) {
    const path = onDrive(value);
    return path === undefined ? path : { role, word, path, drifts: false };
  }
  if (isAbsolute(value)) return { role, word, path: resolve(value), drifts: false };
  if (where.folder === undefined) return undefined;
  return { role, word, path: resolve(where.folder, value), drifts: where.drifts };
}

/** To Git Bash, `/c/Users` is `C:\Users`. Only Git Bash knows where its `/usr` and `/tmp` are. */
export function onDrive(path: string): string | undefined {
  const native = path.replace(/^\/([a-z])\//i, '$1:/');
  return !native.startsWith('/') && isAbsolute(native) ? withUpperCaseDrive(resolve(native)) : undefined;
}
