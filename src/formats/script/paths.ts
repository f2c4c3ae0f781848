// The path functions of Node and Python, by which scripts find the files beside them.
import { dirname, isAbsolute, join } from 'node:path';
import type { Builtin } from './context';
import { constant, derived, exactText, mapText, type Value } from './value';

const MAX_PATHS = 4;

/** A later part that is absolute starts anew, unless `isPlain`. */
export const joinPaths =
  (isPlain = false): Builtin =>
  (_, { args: [first = constant('.'), ...others] }) => {
    const rest = others.map((part) => exactText(part));
    if (first.length > MAX_PATHS || rest.includes(undefined)) return derived(first, ...others);
    return mapText(first, (start) =>
      rest.reduce<string>(
        (path, part = '') => (!isPlain && isAbsolute(part) ? part : join(path, part)),
        start,
      ),
    );
  };

export const parentFolder: Builtin = (_, { args }) => mapText(args[0], dirname);

export const workingFolder: Builtin = (run): Value => run.folder.value;
