import { basename, extname, join } from 'node:path';
import { shebangOf } from '../../formats/shell/programs';
import type { Disk } from '../../platform/disk';
import { isLink } from '../../platform/paths';

/** What a package manager or a tool has put there. */
const NOT_ITS_OWN =
  /^(\.git|node_modules|\.?venv|site-packages|__pycache__|\.(mypy|ruff|pytest)_cache|\.DS_Store)$/;
export const MAX_FILES = 200_000;

const RUNNERS: readonly (readonly [RegExp, string])[] = [
  [/^(\.|ba|da|z)?sh$|^\.(bash|zsh)$/, 'bash'],
  [/^(\.py|python[\d.]*|uv)$/, 'python3'],
  [/^(\.[cm]?[jt]s|node|bun|deno|tsx|npx)$/, 'node'],
];
const OTHER_CODE =
  /^\.(ps1|psm1|bat|cmd|rb|pl|php|lua|go|rs|swift|applescript|scpt|fish|exe|dll|so|dylib|node|wasm|jar|pyc)$/;

/**
 * The files in a folder. It heeds no .gitignore, which would let a folder hide its own files.
 * It follows a link to a folder only where `followsLink` says so.
 */
export function filesIn(
  disk: Disk,
  top: string,
  followsLink: (path: string) => boolean = () => false,
): string[] {
  if (!disk.isFolder(top)) return [top];
  const files: string[] = [];
  const folders = new Set([top]);
  const linked = new Set<string>();
  for (const folder of folders) {
    const subfolders = new Set(disk.subfolders(folder));
    for (const name of disk.list(folder).filter((each) => !NOT_ITS_OWN.test(each))) {
      const path = join(folder, name);
      if (subfolders.has(name)) folders.add(path);
      else if (followsLink(path) && isLink(path) && disk.isFolder(path)) {
        if (!linked.has(disk.realPath(path))) folders.add(path);
        linked.add(disk.realPath(path));
      } else if (files.push(path) === MAX_FILES) return files;
    }
  }
  return files;
}

/** Whether a file holds a program, and if Tackle reads its language, what would run it. */
export function programAt(disk: Disk, path: string): { runner?: string } | undefined {
  const ending = extname(path);
  if (path.endsWith('.d.ts') || !disk.isFile(path)) return undefined;
  if (OTHER_CODE.test(ending)) return {};
  const runnerOf = (name: string): string | undefined => RUNNERS.find(([names]) => names.test(name))?.[1];
  if (ending) return runnerOf(ending) ? { runner: runnerOf(ending) } : undefined;
  const file = disk.readText(path);
  if (!file || file.bytes.includes(0)) return (disk.stat(path)?.mode ?? 0) & 0o100 ? {} : undefined;
  const shebang = shebangOf(file.text);
  return shebang && { runner: runnerOf(basename(shebang.program)) };
}
