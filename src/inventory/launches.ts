import { Excerpt } from './shell/excerpt';
import { launchesOfWords } from './shell/launch';
import type { Launch, Reading, Shell, Word } from './shell/model';
import { readLine } from './shell/reader';

export type { Launch, Shell };

const PLACEHOLDER = /\$\{([\w.]+)\}/g;

/** Reads a command line without running any of it. */
export function launchesOf(command: string, shell: Shell): readonly Launch[] {
  return readLine(new Excerpt(command), shell).launches;
}

/** Reads a program and its arguments that are started with no shell. Only the host's `${NAME}` is filled in. */
export function readArguments(parts: readonly Excerpt[], shell: Shell): Reading {
  const variables = parts.flatMap((part) =>
    Array.from(part.text.matchAll(PLACEHOLDER), ({ 0: whole, 1: name = '', index }) => ({
      name,
      source: part.slice(index, index + whole.length),
      splits: false,
      hasFallback: false,
    })),
  );
  const words = parts.map((source) => filledIn(source, shell));
  const where = { folder: shell.folder, drifts: true };
  const launches = launchesOfWords(words, where, { decidesExit: true, captured: false, usesPath: true });
  return { launches, variables };
}

function filledIn(source: Excerpt, { variables }: Shell): Word {
  const known = new Map(Object.entries(variables));
  const value = source.text.replace(PLACEHOLDER, (whole, name: string) =>
    name === 'HOME' ? whole : (known.get(name) ?? '\0'),
  );
  return { source, value: value.includes('\0') ? undefined : value };
}
