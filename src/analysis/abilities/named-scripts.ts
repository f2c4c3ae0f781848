// A launcher is given the scripts to run by name, in ways that cannot all be followed. So is the model.
import { dirname, isAbsolute, resolve } from 'node:path';
import { HOLE, type Action } from '../../formats/script/summary';
import type { Disk } from '../../platform/disk';
import { isInside } from '../../platform/paths';
import type { Source } from '../../platform/text';
import { quoted } from './ability';
import { shownPath, type Folders } from './actions';

const ENDINGS = String.raw`\.(?:sh|bash|py|[cm]?[jt]s|ps1|rb|pl)`;
const SCRIPT_NAME = new RegExp(`${ENDINGS}$`);
const SCRIPT_IN_TEXT = new RegExp(String.raw`(?<![\w./-])[\w./-]{0,200}\w${ENDINGS}\b`, 'g');
const RUNS_SCRIPT = /(^|\/)((ba|z)?sh|python[\d.]*|node|bun|deno|tsx|ruby|perl|pwsh|powershell|source|\.)$/;
/** These name a script without running it. */
const HANDLES_FILES =
  /^(\[|test|echo|printf|cat|cp|mv|rm|ls|ln|chmod|e?grep|rg|sed|awk|git|dirname|basename|wc|head|tail|diff|find|realpath|readlink)$/;
const INSTALLED = /^\/(usr|s?bin|opt)\/|(node_modules|venv)\//;

/** The files that a command names, and the script that it would run if that were there. */
export function scriptsNamedBy(
  { words, folder, at }: Action & { kind: 'starts' },
  disk: Disk,
  folders: Folders,
): { paths: string[]; missing?: string } {
  const [program = '', ...args] = words;
  if (HANDLES_FILES.test(program)) return { paths: [] };
  const { root = folders.project } = folders;
  const bases = [folder, root, ...(at.script ? [dirname(at.script.path)] : [])];
  const find = (word: string): string | undefined => {
    const name = word.replace(/^.*\ua66e\/*/, '');
    // A hook may name its script as it will lie once it is installed.
    const steps = at.script ? [] : name.split('/');
    const beside = steps.map((_, index) => resolve(root, ...steps.slice(index + 1)));
    return [...bases.map((base) => resolve(base, name)), ...beside].find((path) => disk.isFile(path));
  };
  const isPath = (word: string): boolean =>
    (SCRIPT_NAME.test(word) || (word === program && /^[^@].*\//.test(word))) &&
    !/\s[-/]|\n/.test(word) &&
    !INSTALLED.test(word);
  const script = RUNS_SCRIPT.test(program) ? (args.find((word) => !word.startsWith('-')) ?? '') : program;
  const isOwn = SCRIPT_NAME.test(script) || isInside(root, resolve(folder, script));
  const isMissing = isPath(script) && isOwn && !script.includes(HOLE) && !find(script);
  return {
    paths: words.filter(isPath).flatMap((word) => find(word) ?? []),
    missing: isMissing
      ? isAbsolute(script)
        ? shownPath(resolve(script), folders)
        : quoted(script)
      : undefined,
  };
}

/** The paths at which the scripts that a text names would lie in its plugin or skill. */
export function scriptsNamedIn({ path, text }: Source, { root, project }: Folders): string[] {
  const bases = [root ?? dirname(path), dirname(path), project];
  const names = new Set(Array.from(text.matchAll(SCRIPT_IN_TEXT), ([name]) => name.replace(/^\/+/, '')));
  return [...names].flatMap((name) =>
    bases
      .map((base) => resolve(base, name))
      // A project's own code is only spoken of.
      .filter(
        (each) =>
          isInside(bases[0] ?? '', each) ||
          (name.startsWith('.') && !name.startsWith('./') && isInside(project, each)),
      ),
  );
}
