import { grouped } from '../../../platform/grouped';
import { oneLine } from '../../../platform/text';

const MAX_DEPTH = 12;

/** The fullest directory tree that `fits`: with the files' names if there is room, else ever fewer levels of folders. */
export function directoryTree(
  paths: readonly string[],
  root: string,
  fits: (lines: string[]) => boolean,
): string[] {
  const relative = paths.map((path) => path.slice(root.length));
  const whole = linesOf(relative, root || './', '', MAX_DEPTH, true);
  if (fits(whole)) return whole;
  let best: string[] = [];
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    const lines = linesOf(relative, root || './', '', depth, false);
    if (!fits(lines)) break;
    best = lines;
  }
  return best;
}

function linesOf(
  paths: readonly string[],
  name: string,
  indent: string,
  depth: number,
  withFiles: boolean,
): string[] {
  const files = paths.filter((path) => !path.includes('/'));
  const folders = [...grouped(paths, (path) => /^[^/]*\//.exec(path) ?? [])].map(([folder, inside]) => ({
    folder,
    inside: inside.map((path) => path.slice(folder.length)),
  }));
  const [only] = folders;
  if (only && folders.length === 1 && files.length === 0)
    return linesOf(only.inside, (name === './' ? '' : name) + only.folder, indent, depth, withFiles);
  const own = indent + oneLine(`${name} ${withFiles && depth > 0 ? files.join(', ') : `(${paths.length})`}`);
  if (depth === 0) return [own];
  return [
    own,
    ...folders.flatMap(({ folder, inside }) => linesOf(inside, folder, `${indent}  `, depth - 1, withFiles)),
  ];
}
